// The toolbar and the keyboard, which works wherever the focus is.
import { byId } from "./dom.ts";
import type { Graph } from "./graph.ts";
import type { Model, View } from "./model.ts";

const ZOOM_STEP = 1.4;
const MOVES = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"];

interface Controlled {
  model: Model;
  graph: Graph;
  view(): View;
  switchView(name?: string): void;
  /** Moves the cursor. */
  goTo(id?: string): void;
  /** The same, and opens the panel. */
  open(id?: string): void;
  close(): void;
}

/** The one after the cursor, or before it, going round. */
function stepThrough(model: Model, ids: string[], step: 1 | -1): string | undefined {
  const orderOf = (id: string): number => model.nodes.get(id)?.order ?? 0;
  const at = orderOf(model.cursorId);
  return step > 0
    ? (ids.find((id) => orderOf(id) > at) ?? ids[0])
    : (ids.findLast((id) => orderOf(id) < at) ?? ids.at(-1));
}

export function attachControls({ model, graph, view, switchView, goTo, open, close }: Controlled): void {
  const { camera } = graph;
  const search = byId("search");
  const failure = (step: 1 | -1): void =>
    open(
      stepThrough(
        model,
        model.failures().map(({ id }) => id),
        step,
      ),
    );
  const match = (step: 1 | -1): void => open(stepThrough(model, [...model.matches], step));
  const actions: Record<string, () => void> = {
    "+": () => camera.zoom(ZOOM_STEP),
    "=": () => camera.zoom(ZOOM_STEP),
    "-": () => camera.zoom(1 / ZOOM_STEP),
    0: () => graph.fit(),
    f: () => graph.follow(!graph.following),
    t: () => switchView(),
    n: () => failure(1),
    N: () => failure(-1),
    m: () => match(1),
    M: () => match(-1),
    "/": () => search.focus(),
    Escape: close,
    Enter: () => open(model.cursorId || view().neighbour("ArrowDown")),
    " ": () => view().toggleFold(model.cursorId),
  };
  for (const key of MOVES) actions[key] = () => goTo(view().neighbour(key));
  for (const [id, key] of Object.entries({ "zoom-in": "+", "zoom-out": "-", fit: "0", follow: "f", failure: "n" }))
    byId(id).addEventListener("click", () => actions[key]?.());
  for (const name of ["timeline", "graph"]) byId(`show-${name}`).addEventListener("click", () => switchView(name));

  addEventListener("keydown", (event) => {
    const { key } = event;
    if (byId("stage").hidden || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const target = event.target as Element;
    if (target === search) {
      if (key !== "Enter" && key !== "Escape") return;
      event.preventDefault();
      view().element.focus();
      if (key === "Enter") open(model.matches.has(model.cursorId) ? model.cursorId : [...model.matches][0]);
      return;
    }
    // A button, a link and a text that scrolls keep their own keys.
    const isOwn =
      key === "Enter" || key === " "
        ? target.matches("a, button, pre")
        : MOVES.includes(key) && target.closest("aside");
    if (isOwn || !actions[key]) return;
    event.preventDefault();
    actions[key]();
  });
}
