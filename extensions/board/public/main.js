// The frame of the page: which view is shown, the conversation list, and the empty, loading and offline states.
import { getJson, linkTo, place } from "./api.js";
import { repaintConversation, showConversation } from "./conversation.js";
import { byId, html, redraw, remembered, STATUS_MARKS } from "./dom.js";
import { showOverview } from "./overview.js";
import { statusChip } from "./sidebar.js";
import { count, moment, say, switchLanguage, translatePage } from "./words.js";

const POLL_MS = 4000;
const root = document.documentElement;
let listing;
let view = {};
let leave = new AbortController();

function noticeOf({ id, connection, isEmpty, overview }) {
  if (connection === "locked") return "locked";
  if (isEmpty) return "empty";
  if (id ? isEmpty === false : overview) return undefined;
  return connection === "disconnected" ? "offline" : "loading";
}

function drawFrame() {
  const { id, connection } = view;
  const notice = noticeOf(view);
  const listed = listing?.conversations.find((each) => each.id === id)?.title;
  const title = (id && notice !== "locked" && (listed || view.title)) || say(view.overview ? "overview" : "board");
  byId("title").textContent = title;
  document.title = `${title} · Chela`;
  byId("connection").className = connection;
  byId("connection").textContent = connection === "locked" ? "" : say(connection);
  byId("stage").hidden = !id || notice === "locked";
  byId("overview").hidden = Boolean(id || notice);
  Object.assign(byId("notice"), { hidden: !notice, className: notice ?? "" });
  const hint = notice !== "loading" && html("p", {}, say(`${notice}Hint`));
  if (notice)
    redraw(
      byId("notice"),
      html("div", { class: "beads" }, html("i"), html("i"), html("i")),
      html("h2", { class: "headline" }, say(notice)),
      hint,
    );
}

function report(changes) {
  if (Object.entries(changes).every(([key, value]) => view[key] === value)) return;
  Object.assign(view, changes);
  drawFrame();
}

function drawList() {
  const link = (id, ...children) =>
    html(
      "a",
      { href: linkTo(id), "data-key": `to ${id}`, "aria-current": id === view.id ? "page" : undefined },
      children,
    );
  const item = ({ id, title, agentId, updatedAt, nodes, running, bugs, published }) =>
    link(
      id,
      html("strong", {}, title),
      html("small", {}, [agentId, moment(updatedAt), `${count(nodes)} ${say("nodes")}`].filter(Boolean).join(" · ")),
      running > 0 && statusChip("in-progress"),
      bugs > 0 && html("span", { class: "chip bug" }, `! ${say("bug")} ${bugs}`),
      published && html("span", { class: "chip" }, say("published")),
    );
  const overview = listing?.owner && link(null, html("strong", {}, say("overview")));
  redraw(
    byId("nav"),
    overview,
    html("h2", { class: "heading" }, say("conversations")),
    listing?.conversations.map(item),
  );
  if (view.overview) showOverview(byId("overview"), view.overview);
}

async function poll() {
  const { signal } = leave;
  try {
    listing = await getJson("public/conversations", { signal });
    const [newest] = listing.conversations;
    if (view.id) drawFrame();
    else if (listing.owner) report({ overview: await getJson("owner/overview", { signal }), connection: "live" });
    else if (newest) location.replace(linkTo(newest.id));
    else report({ connection: "locked" });
    drawList();
  } catch {
    if (!view.id && !signal.aborted) report({ connection: "disconnected" });
  }
}

function route() {
  leave.abort();
  leave = new AbortController();
  view = { id: place().get("c") || null, connection: "connecting" };
  byId("menu").setAttribute("aria-expanded", false);
  byId("overview").replaceChildren();
  drawFrame();
  drawList();
  if (view.id) showConversation(view.id, leave.signal, report);
  poll();
}

function translate() {
  translatePage();
  byId("language").textContent = say("otherLanguage");
  redraw(byId("legend"), Object.keys(STATUS_MARKS).map(statusChip));
}

byId("language").addEventListener("click", () => {
  switchLanguage();
  for (const draw of [translate, drawFrame, drawList, repaintConversation]) draw();
});
byId("theme").addEventListener("click", () => {
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = remembered("theme", isDark ? "light" : "dark");
});
byId("menu").addEventListener("click", ({ currentTarget: menu }) =>
  menu.setAttribute("aria-expanded", menu.ariaExpanded !== "true"),
);
addEventListener("hashchange", route);
setInterval(() => document.hidden || poll(), POLL_MS);
root.dataset.theme = remembered("theme") ?? "";
translate();
route();
