// Joins one conversation's stream to the timeline, the graph and the panel.
import type { ShownNode } from "../src/shapes.ts";
import { type Connection, getJson, place, tasksPath, watch } from "./api.ts";
import { attachControls } from "./controls.ts";
import { byId } from "./dom.ts";
import { Graph } from "./graph.ts";
import { Model, type View } from "./model.ts";
import { forgetPages } from "./pager.ts";
import { Search } from "./search.ts";
import { showDetails } from "./sidebar.ts";
import { Timeline } from "./timeline.ts";

/** Beyond this the graph no longer fits a screen. */
const LONG_NODES = 30;
const RETRY_MS = 2000;

export interface Report {
  title?: string;
  connection?: Connection;
  isEmpty?: boolean;
}

const sidebar = byId("sidebar");
const model = new Model();
const graph = new Graph(byId("canvas"), model, open, (on) => byId("follow").setAttribute("aria-pressed", String(on)));
const timeline = new Timeline(byId("timeline"), model, open);
const search = new Search(model, (firstId) => (firstId ? goTo(firstId) : view.draw()));
const loading = new WeakSet<ShownNode>();
let view: View = graph;
attachControls({ model, graph, view: () => view, switchView, goTo, open, close });

function switchView(name: string = view === graph ? "timeline" : "graph"): void {
  view = name === "timeline" ? timeline : graph;
  byId("stage").className = view === graph ? "graph" : "timeline";
  for (const each of [graph, timeline]) {
    each.element.hidden = each !== view;
    byId(each === graph ? "show-graph" : "show-timeline").setAttribute("aria-pressed", String(each === view));
  }
  view.start();
  if (document.activeElement !== search.input) view.element.focus();
  goTo(model.cursorId);
}

/** A call and its result are read together. */
function onShow(): ShownNode[] {
  const at = model.nodes.get(model.cursorId);
  const node = at && model.callOf(at);
  return node && !sidebar.hidden ? [node, model.resultOf(node) ?? []].flat() : [];
}

/** A first load and the stream have only the start of long texts. */
async function loadWhole(start: ShownNode): Promise<void> {
  if (!(start.brief || start.hasMore) || loading.has(start)) return;
  loading.add(start);
  const whole = await getJson<ShownNode>(`${tasksPath(model.id, start.id)}?whole`).catch(() => undefined);
  while (!whole && onShow().includes(start)) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (!navigator.onLine || !onShow().includes(start)) continue;
    loading.delete(start);
    return loadWhole(start);
  }
  loading.delete(start);
  if (!whole || model.nodes.get(start.id) !== start) return;
  model.nodes.set(start.id, whole);
  view.changed();
  drawSidebar();
}

function drawSidebar(): void {
  const [node, result] = onShow();
  if (node) {
    const spot = view === graph ? graph.placed().get(node.id) : undefined;
    const fold = spot?.children ? (spot.hidden ? "unfold" : "fold") : undefined;
    const onFold = (): void => {
      graph.toggleFold(node.id);
      drawSidebar();
    };
    showDetails(sidebar, { node, result, fold, sought: search.query, onFold, onClose: close, onTurn: drawSidebar });
    for (const each of onShow()) void loadWhole(each);
  } else close();
}

function goTo(id = ""): void {
  if (!model.nodes.has(id)) return;
  if (id !== model.cursorId) {
    forgetPages();
    sidebar.scrollTop = 0;
  }
  model.cursorId = id;
  drawSidebar();
  view.reveal(id);
  search.count();
}

function open(id = ""): void {
  if (model.nodes.has(id)) sidebar.hidden = false;
  goTo(id);
}

function close(): void {
  if (sidebar.contains(document.activeElement)) view.element.focus();
  sidebar.hidden = true;
  sidebar.replaceChildren();
}

function load(nodes: ShownNode[]): void {
  model.nodes.clear();
  for (const node of nodes) model.nodes.set(node.id, node);
  repaintConversation();
}

export function repaintConversation(): void {
  graph.repaint();
  timeline.repaint();
  drawSidebar();
  search.count();
}

/** Shows a conversation until `signal` aborts. */
export function showConversation(id: string, signal: AbortSignal, report: (changes: Report) => void): void {
  let isFirstLoad = true;
  const changed = (nodeId: string, node?: ShownNode): void => {
    graph.changed();
    timeline.changed();
    report({ isEmpty: model.nodes.size === 0 });
    search.arrived(node);
    if (nodeId === model.cursorId || onShow().some((each) => each.id === nodeId)) drawSidebar();
  };
  const forget = (): void => {
    load([]);
    report({ title: undefined, isEmpty: undefined });
  };
  Object.assign(model, { id, cursorId: "" });
  graph.folded.clear();
  search.input.value = "";
  search.refresh();
  signal.addEventListener("abort", () => load([]));
  void watch(id, signal, {
    onLoad({ title }, nodes) {
      report({ title, isEmpty: nodes.length === 0, connection: "connecting" });
      load(nodes);
      switchView(
        isFirstLoad
          ? (place().get("v") ?? (nodes.length > LONG_NODES ? "timeline" : "graph"))
          : byId("stage").className,
      );
      if (isFirstLoad) open(place().get("n") ?? "");
      isFirstLoad = false;
    },
    onNode(node) {
      model.nodes.set(node.id, node);
      changed(node.id, node);
    },
    onDelete(nodeId) {
      model.nodes.delete(nodeId);
      changed(nodeId);
    },
    onReset: forget,
    onState(connection) {
      if (connection === "locked") forget();
      if (connection === "live") search.refresh();
      report({ connection });
    },
  });
}
