// The toolbar, search and the keyboard.
import { byId } from "./dom.js";
import { say } from "./words.js";

const ZOOM_STEP = 1.4;

function neighbour(graph, key) {
  const spots = [...graph.placed().values()];
  const at = graph.spots.get(graph.cursorId);
  if (key === "Home" || key === "End") return spots.at(key === "Home" ? 0 : -1);
  if (!at) return graph.liveSpot();
  if (key === "ArrowLeft" || key === "ArrowRight") return spots[spots.indexOf(at) + (key === "ArrowLeft" ? -1 : 1)];
  const lane = spots.filter(({ lane }) => lane === at.lane + (key === "ArrowUp" ? -1 : 1));
  return lane.sort((a, b) => Math.abs(a.x - at.x) - Math.abs(b.x - at.x))[0];
}

function attachSearch(graph, open) {
  const input = byId("search");
  const search = (step) => {
    const query = input.value.trim().toLowerCase();
    const has = ({ name, content, notes, bugDetails }) =>
      [name, content, notes, bugDetails].some((text) => text?.toLowerCase().includes(query));
    const ids = query ? [...graph.nodes.values()].filter(has).map(({ id }) => id) : [];
    const index = step ? (Math.max(0, ids.indexOf(graph.cursorId)) + step + ids.length) % ids.length : 0;
    graph.matches = new Set(ids);
    byId("matches").textContent = ids.length > 0 ? `${index + 1} / ${ids.length}` : query && say("noMatch");
    if (ids.length > 0) open(ids[index], { onlyIfOpen: true });
    graph.draw();
  };
  input.addEventListener("input", () => search(0));
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) search(event.shiftKey ? -1 : 1);
  });
}

export function attachControls(graph, { open, close }) {
  const { camera } = graph;
  const actions = {
    "+": () => camera.zoom(ZOOM_STEP),
    "=": () => camera.zoom(ZOOM_STEP),
    "-": () => camera.zoom(1 / ZOOM_STEP),
    0: () => graph.fit(),
    f: () => graph.follow(!graph.following),
    Enter: () => open(graph.cursorId ?? graph.liveSpot()?.node.id),
    " ": () => graph.toggleFold(graph.cursorId),
  };
  for (const key of ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"])
    actions[key] = () => open(neighbour(graph, key)?.node.id, { onlyIfOpen: true });
  for (const [id, key] of Object.entries({ "zoom-in": "+", "zoom-out": "-", fit: 0, follow: "f" }))
    byId(id).addEventListener("click", actions[key]);

  graph.element.addEventListener("keydown", (event) => {
    if (!actions[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    actions[event.key]();
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
    if (event.key !== "/" || event.target.matches("input")) return;
    event.preventDefault();
    byId("search").focus();
  });
  attachSearch(graph, open);
}
