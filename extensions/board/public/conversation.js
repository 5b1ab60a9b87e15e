// Joins one conversation's stream to the graph and the sidebar.
import { getJson, watch } from "./api.js";
import { attachControls } from "./controls.js";
import { byId } from "./dom.js";
import { Graph } from "./graph.js";
import { showDetails } from "./sidebar.js";

const sidebar = byId("sidebar");
const graph = new Graph(byId("canvas"), {
  onOpen: open,
  onFollow: (on) => byId("follow").setAttribute("aria-pressed", on),
});
attachControls(graph, { open, close });

function drawSidebar() {
  const node = graph.nodes.get(graph.cursorId);
  if (!node) sidebar.hidden = true;
  if (sidebar.hidden) return;
  const spot = graph.placed().get(node.id);
  const onFold = () => {
    graph.toggleFold(node.id);
    drawSidebar();
  };
  showDetails(sidebar, node, { fold: spot?.children > 0 && (spot.hidden ? "unfold" : "fold"), onFold, onClose: close });
}

async function open(id, { onlyIfOpen = false } = {}) {
  const brief = graph.nodes.get(id);
  if (!brief) return;
  if (!onlyIfOpen) sidebar.hidden = false;
  graph.goTo(id);
  drawSidebar();
  if (sidebar.hidden) return;
  // The first load has only the start of each text. Without a connection, that start stays on show.
  const path = [brief.conversationId, id].map(encodeURIComponent).join("/");
  const whole = await getJson(`public/tasks/${path}`).catch(() => undefined);
  if (!whole || graph.nodes.get(id) !== brief || graph.cursorId !== id) return;
  graph.nodes.set(id, whole);
  drawSidebar();
  graph.goTo(id);
}

function close() {
  if (sidebar.contains(document.activeElement)) graph.element.focus();
  sidebar.hidden = true;
  sidebar.replaceChildren();
}

export function repaintConversation() {
  graph.repaint();
  drawSidebar();
}

/** Shows a conversation until `signal` aborts. `report` gets each change of `{ title, connection, isEmpty }`. */
export function showConversation(id, signal, report) {
  let isFirstLoad = true;
  const clear = () => {
    graph.load([]);
    close();
  };
  const changed = (nodeId) => {
    graph.changed();
    report({ isEmpty: graph.nodes.size === 0 });
    if (nodeId === graph.cursorId) drawSidebar();
  };
  Object.assign(graph, { folded: new Set(), matches: new Set(), cursorId: undefined });
  byId("search").value = byId("matches").value = "";
  signal.addEventListener("abort", clear);
  watch(id, signal, {
    onLoad({ title }, nodes) {
      report({ title });
      graph.load(nodes);
      changed(graph.cursorId);
      if (!isFirstLoad) return;
      isFirstLoad = false;
      graph.fit({ readable: true });
      if (nodes.length < 2) graph.camera.x = 90;
      graph.follow(true);
    },
    onNode(node) {
      graph.nodes.set(node.id, node);
      changed(node.id);
    },
    onDelete(nodeId) {
      graph.nodes.delete(nodeId);
      changed(nodeId);
    },
    onState(connection) {
      if (connection === "locked") clear();
      report({ connection });
    },
  });
}
