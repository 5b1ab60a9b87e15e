// Append-only lanes. A node's place depends only on the nodes before it, so a new one moves nothing.
const LANE_HEIGHT = 92;
/** Between two labelled nodes of a lane. */
const STEP = 116;
/** Between a node and a result, which has no label; and the least by which time moves on. */
const SHORT_STEP = 58;

/** Places nodes, given oldest first. Returns a spot for each that is not folded away, by id. */
export function layOut(nodes, folded) {
  const spots = new Map();
  const foldedInto = new Map();
  const trunk = { lane: 0 };
  const holders = [trunk];
  const lastLabelAt = [];
  let nextLane = 1;
  let last;
  for (const node of nodes) {
    const parent = spots.get(node.parentId);
    const cover = parent && folded.has(node.parentId) ? parent : foldedInto.get(node.parentId);
    if (parent) parent.children++;
    if (cover) {
      cover.hidden++;
      foldedInto.set(node.id, cover);
      continue;
    }
    if (!parent) nextLane = 1;
    const opens = parent && node.nodeType === "sub-goal";
    const branch = opens ? {} : (parent?.branch ?? trunk);
    const column = opens && last.opens && last.node.parentId === node.parentId ? last : undefined;
    // Each turn fans out from the trunk again, so a step of an earlier turn may find its lane taken.
    if (holders[branch.lane] !== branch) branch.lane = nextLane++;
    else nextLane = Math.max(nextLane, branch.lane + 1);
    const { lane } = branch;
    holders[lane] = branch;

    const labelled = node.nodeType !== "observation";
    const ahead = column ? 0 : opens || node.nodeType === "conclusion" || !parent ? STEP : SHORT_STEP;
    const x = last ? Math.max(last.x + ahead, labelled ? (lastLabelAt[lane] ?? -STEP) + STEP : 0) : 0;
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
export function pathBetween(a, b, bends) {
  const width = Math.min(b.x - a.x, STEP - 12);
  const start = bends === "late" ? b.x - width : a.x;
  const middle = start + width / 2;
  return `M${a.x} ${a.y}H${start}C${middle} ${a.y} ${middle} ${b.y} ${start + width} ${b.y}H${b.x}`;
}
