// Append-only lanes. A node's place depends only on the nodes before it, so a new one moves nothing.
import type { ShownNode } from "../src/shapes.ts";
import type { Point } from "./camera.ts";

const LANE_HEIGHT = 92;
/** Between two labelled nodes of a lane. */
const STEP = 116;
/** Between a node and a result, which has no label; and the least by which time moves on. */
const SHORT_STEP = 58;

interface Branch {
  /** -1 until it has one. */
  lane: number;
  tip?: Spot;
}

export interface Spot extends Point {
  node: ShownNode;
  lane: number;
  branch: Branch;
  /** It starts a branch. */
  opens: boolean;
  from?: Spot;
  joins: Spot[];
  children: number;
  /** How many nodes are folded into it. */
  hidden: number;
}

/** Places nodes, given oldest first. Returns a spot for each that is not folded away, by id. */
export function layOut(nodes: ShownNode[], folded: Set<string>): Map<string, Spot> {
  const spots = new Map<string, Spot>();
  const foldedInto = new Map<string, Spot>();
  const trunk: Branch = { lane: 0 };
  const holders = [trunk];
  const lastLabelAt: number[] = [];
  let nextLane = 1;
  let last: Spot | undefined;
  for (const node of nodes) {
    const parentId = node.parentId ?? "";
    const parent = spots.get(parentId);
    const cover = parent && folded.has(parentId) ? parent : foldedInto.get(parentId);
    if (parent) parent.children++;
    if (cover) {
      cover.hidden++;
      foldedInto.set(node.id, cover);
      continue;
    }
    if (!parent) nextLane = 1;
    const opens = parent !== undefined && node.nodeType === "sub-goal";
    const branch: Branch = opens ? { lane: -1 } : (parent?.branch ?? trunk);
    const column = opens && last?.opens && last.node.parentId === node.parentId;
    // Each turn fans out from the trunk again, so a step of an earlier turn may find its lane taken.
    if (holders[branch.lane] !== branch) branch.lane = nextLane++;
    else nextLane = Math.max(nextLane, branch.lane + 1);
    const { lane } = branch;
    holders[lane] = branch;

    const labelled = node.nodeType !== "observation";
    const ahead: number = column ? 0 : opens || node.nodeType === "conclusion" || !parent ? STEP : SHORT_STEP;
    const x: number = last ? Math.max(last.x + ahead, labelled ? (lastLabelAt[lane] ?? -STEP) + STEP : 0) : 0;
    if (labelled) lastLabelAt[lane] = x;
    const from = opens ? parent.branch.tip : branch.tip;
    const joins = [...new Set(node.joins?.flatMap((id) => spots.get(id) ?? foldedInto.get(id) ?? []))];
    last = { node, x, y: lane * LANE_HEIGHT, lane, branch, opens, from, joins, children: 0, hidden: 0 };
    branch.tip = last;
    spots.set(node.id, last);
  }
  return spots;
}

/** A branch bends just after it leaves, and a join just before it arrives. */
export function pathBetween(a: Point, b: Point, bends: "early" | "late"): string {
  const width = Math.min(b.x - a.x, STEP - 12);
  const start = bends === "late" ? b.x - width : a.x;
  const middle = start + width / 2;
  return `M${a.x} ${a.y}H${start}C${middle} ${a.y} ${middle} ${b.y} ${start + width} ${b.y}H${b.x}`;
}
