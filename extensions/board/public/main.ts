// The frame of the page: which view is shown, the conversation list, and the empty, loading and offline states.
import type { Overview, Status } from "../src/shapes.ts";
import { getJson, linkTo, place } from "./api.ts";
import { type Report, repaintConversation, showConversation } from "./conversation.ts";
import { byId, html, redraw, remembered, STATUS_MARKS } from "./dom.ts";
import { statusChip } from "./labels.ts";
import { type Listing, showList } from "./list.ts";
import { showOverview } from "./overview.ts";
import { say, switchLanguage, translatePage } from "./words.ts";

const POLL_MS = 4000;

type Page = Report & { id?: string; overview?: Overview };

const root = document.documentElement;
const menu = byId("menu");
let listing: Listing | undefined;
let page: Page = {};
let leave = new AbortController();

function noticeOf({ id, connection, isEmpty, overview }: Page): string | undefined {
  if (connection === "locked") return "locked";
  if (isEmpty) return "empty";
  if (id ? isEmpty === false : overview) return undefined;
  return connection === "disconnected" ? "offline" : "loading";
}

function drawFrame(): void {
  const { id, connection = "connecting" } = page;
  const notice = noticeOf(page);
  const title = page.title || say(page.overview ? "overview" : "board");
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

function report(changes: Page): void {
  if (Object.entries(changes).every(([key, value]) => page[key as keyof Page] === value)) return;
  // The title is taken back when the key may have ended, and the list was read with the same key.
  if (page.title && "title" in changes && changes.title === undefined) {
    listing = undefined;
    drawList();
  }
  Object.assign(page, changes);
  drawFrame();
}

function drawList(): void {
  showList(byId("nav"), listing, page.id);
  if (page.overview) showOverview(byId("overview"), page.overview);
  else byId("overview").replaceChildren();
}

async function poll(): Promise<void> {
  const { signal } = leave;
  try {
    listing = await getJson<Listing>("public/conversations", { signal });
    const [newest] = listing.conversations;
    const listed = listing.conversations.find(({ id }) => id === page.id);
    if (listed && page.isEmpty !== undefined) report({ title: listed.title });
    if (!page.id && listing.owner)
      report({ overview: await getJson<Overview>("owner/overview", { signal }), connection: "live" });
    else if (!page.id && newest) location.replace(linkTo(newest.id));
    else if (!page.id) report({ connection: "locked", overview: undefined });
    drawList();
  } catch {
    if (!page.id && !signal.aborted) report({ connection: "disconnected" });
  }
}

const showMenu = (isShown: boolean): void => menu.setAttribute("aria-expanded", String(isShown));

function route(): void {
  leave.abort();
  leave = new AbortController();
  page = { id: place().get("c") || undefined };
  showMenu(false);
  drawFrame();
  drawList();
  if (page.id) showConversation(page.id, leave.signal, report);
  void poll();
}

function translate(): void {
  translatePage();
  byId("language").textContent = say("otherLanguage");
  redraw(
    byId("legend"),
    Object.keys(STATUS_MARKS).map((status) => statusChip(status as Status)),
  );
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
menu.addEventListener("click", () => showMenu(menu.ariaExpanded !== "true"));
// Choosing the entry that is on show changes no address.
byId("nav").addEventListener("click", ({ target }) => (target as Element).closest("a") && showMenu(false));
addEventListener("keydown", ({ key }) => key === "Escape" && showMenu(false));
addEventListener("hashchange", route);
setInterval(() => document.hidden || poll(), POLL_MS);
root.dataset.theme = remembered("theme") ?? "";
translate();
route();
