import dagre from "@dagrejs/dagre";
import { clipLine } from "../../../../core/lib/index.ts";
import { isCjk } from "../search/terms.ts";
import { keyOf } from "../store/entities.ts";
import type { Item } from "../store/items.ts";

const LABEL_CHARS = 36;
const NODE_HEIGHT = 30;

interface Box {
  x: number;
  y: number;
  width: number;
  text: string;
}

/** XML has no way to write most control characters. */
const escaped = (text: string): string =>
  text.replace(/[\p{Cc}\ufffe\uffff]/gu, " ").replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);

function labelled(name: string, padding: number, height: number) {
  const text = clipLine(name, LABEL_CHARS);
  return {
    text,
    height,
    width: [...text].reduce((width, character) => width + (isCjk(character) ? 14 : 7.5), padding),
  };
}

/** A still picture of the relations around `centre`. */
export function drawGraph(centre: string, relations: Pick<Item, "id" | "subject" | "relation" | "target">[]): string {
  const graph = new dagre.graphlib.Graph({ multigraph: true }).setGraph({
    rankdir: "LR",
    nodesep: 18,
    marginx: 16,
    marginy: 16,
  });
  // The prefix keeps a name such as `constructor` from meeting the library's plain objects.
  const idOf = (name: string): string => `n:${keyOf(name)}`;
  for (const name of [centre, ...relations.flatMap(({ subject, target }) => [subject, target ?? ""])])
    graph.setNode(idOf(name), labelled(name, 24, NODE_HEIGHT));
  for (const { id, subject, relation, target } of relations)
    graph.setEdge(idOf(subject), idOf(target ?? ""), { ...labelled(relation ?? "", 4, 16), labelpos: "c" }, String(id));
  dagre.layout(graph);

  const words = ({ x, y, text }: Box, extra = ""): string =>
    `<text x="${x}" y="${y + 4}"${extra}>${escaped(text)}</text>`;
  const edges = graph.edges().map((edge: { v: string; w: string; name?: string }) => {
    const label = graph.edge(edge) as Box & { points: Box[] };
    const points = label.points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
    const halo = ' fill="#475569" stroke="#fff" stroke-width="5" paint-order="stroke"';
    return `<polyline points="${points}" fill="none" stroke="#94a3b8" marker-end="url(#arrow)"/>${words(label, halo)}`;
  });
  const nodes = graph.nodes().map((id: string) => {
    const box = graph.node(id) as Box;
    const place = `x="${box.x - box.width / 2}" y="${box.y - NODE_HEIGHT / 2}" width="${box.width}" height="${NODE_HEIGHT}"`;
    return `<rect ${place} rx="8" fill="${id === idOf(centre) ? "#fde68a" : "#e0f2fe"}" stroke="#64748b"/>${words(box)}`;
  });
  const { width, height } = graph.graph();
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13" text-anchor="middle">`,
    `<title>${escaped(centre)}</title><rect width="100%" height="100%" fill="#fff"/>`,
    '<marker id="arrow" markerWidth="8" markerHeight="8" refX="8" refY="4" orient="auto"><path d="M0,0L8,4L0,8z" fill="#64748b"/></marker>',
    ...edges,
    ...nodes,
    "</svg>",
  ].join("\n");
}
