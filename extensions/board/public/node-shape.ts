import { STATUS_MARKS, svg } from "./dom.ts";
import { nameOf } from "./labels.ts";
import type { Spot } from "./layout.ts";
import { say } from "./words.ts";

const ICONS = {
  prompt: "M-7-6h14v10h-8l-4 4v-4h-2z",
  "sub-goal": "M-5 8v-15h11l-3 4 3 4h-11",
  thought: "M-3 7h6M-3 4c0-3-3-3-3-6a6 6 0 0 1 12 0c0 3-3 3-3 6z",
  action: "M-7-5l5 5-5 5M1 5h6",
  observation: "M-4-2h8M-4 2h5",
  conclusion: "M0-8l2.400 5.200 5.600.600-4.200 3.900 1.200 5.500-5-2.800-5 2.800 1.200-5.500-4.200-3.900 5.600-.600z",
};
const GLOWING = ["in-progress", "bug"];
const RADII: Record<string, number> = { prompt: 21, conclusion: 21, "sub-goal": 19, observation: 10 };
/** In widths of a Latin letter; a Chinese character takes two. */
const LINE_WIDTH = 17;

function linesOf(name: string): string[] {
  const widthOf = (text: string): number => text.length + (text.match(/[\u2e80-\ud7ff\uff00-\uffef]/g)?.length ?? 0);
  const lines = [""];
  for (const word of name.match(/[!-~]{1,16} ?|. ?/gu) ?? []) {
    if (widthOf(lines.at(-1) + word.trimEnd()) > LINE_WIDTH) {
      if (lines.length === 2) return lines.map((line, i) => (i === 0 ? line : `${line.trimEnd()}…`));
      lines.push("");
    }
    lines[lines.length - 1] += word;
  }
  return lines;
}

export function glows(): SVGElement {
  const stops = (): SVGElement[] => [
    svg("stop", { offset: 0.45, "stop-opacity": 0.55 }),
    svg("stop", { offset: 1, "stop-opacity": 0 }),
  ];
  return svg(
    "defs",
    {},
    GLOWING.map((status) => svg("radialGradient", { id: `glow-${status}` }, stops())),
  );
}

/** The icon tells the type and the badge tells the status, so neither rests on colour. */
export function shapeOf({ node, lane, children, hidden }: Spot, isFolded: boolean): SVGElement {
  const { nodeType, status } = node;
  const r = RADII[nodeType] ?? 16;
  const isSmall = nodeType === "observation";
  const lines = isSmall ? [] : linesOf(nameOf(node));
  // Branches leave the trunk downwards, so its labels go above.
  const top = lane === 0 ? -r - lines.length * 14 : r + 19;
  const label = lines.map((line, i) => svg("text", { class: "label", y: top + i * 14 }, line));
  const badge = [svg("circle", { r: 7 }), svg("text", { y: 3.3 }, STATUS_MARKS[status])];
  const fold = [
    svg("rect", { x: -15, y: -9, width: 30, height: 18, rx: 9 }),
    svg("text", { y: 3.5 }, isFolded ? `+${hidden}` : "−"),
  ];
  const attributes = {
    id: `node-${node.id}`,
    class: `node ${nodeType} ${status}`,
    "data-id": node.id,
    role: "treeitem",
    "aria-label": `${say(nodeType)}, ${say(status)}: ${nameOf(node)}`,
    "aria-expanded": children > 0 ? !isFolded : undefined,
  };
  return svg(
    "g",
    attributes,
    svg("title", {}, nameOf(node)),
    svg("circle", { class: "halo", r: r + 9 }),
    GLOWING.includes(status) && svg("circle", { class: "glow", r: r + 18, fill: `url(#glow-${status})` }),
    status === "in-progress" && svg("circle", { class: "ring", r: r + 5.5, pathLength: 60 }),
    svg("circle", { class: "disc", r }),
    svg("path", { class: "icon", d: ICONS[nodeType] }),
    (!isSmall || status !== "completed") &&
      svg("g", { class: "badge", transform: `translate(${r * 0.78} ${-r * 0.78})` }, badge),
    label,
    children > 0 && svg("g", { class: "fold", transform: `translate(0 ${(lane === 0 ? 1 : -1) * (r + 15)})` }, fold),
  );
}
