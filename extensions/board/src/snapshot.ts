// The board as a few lines of chat, for a phone that cannot open the page.
import type { Speaker } from "../../../core/sdk.ts";
import type { Outline } from "./focus/prune.ts";
import type { TaskNode } from "./tree/node.ts";
import type { Tree } from "./tree/tree.ts";

const MAX_LINES = 12;

/** Of the calls, there is room only for those that failed or still run. */
const isTold = ({ nodeType, status }: Outline): boolean =>
  nodeType === "action" ? status !== "completed" : nodeType !== "thought" && nodeType !== "observation";

const isRequest = ({ nodeType }: Outline): boolean => nodeType === "prompt";

function labelOf({ nodeType, status, outcome }: TaskNode, say: Speaker): string {
  if (nodeType === "prompt") return status === "bug" ? say("Asked, and failed", "请求（失败）") : say("Asked", "请求");
  if (status === "in-progress") return outcome === "asked" ? say("Waiting", "等待批准") : say("Running", "进行中");
  if (status === "pending") return say("To do", "待办");
  if (status === "completed") return nodeType === "conclusion" ? say("Answered", "回复") : say("Done", "已完成");
  if (outcome === "held") return say("Held for your yes", "已暂扣，待你批准");
  return outcome === "blocked" || outcome === "denied" ? say("Stopped", "已拦截") : say("Failed", "失败");
}

export function snapshotOf(tree: Tree, say: Speaker): string {
  const told = tree.outline().filter(isTold);
  const newest = told.slice(-MAX_LINES);
  // No line stands without the request that it answers.
  const first = newest.findIndex(isRequest);
  const request = told.findLast(isRequest);
  const shown = first >= 0 ? newest.slice(first) : request ? [request, ...newest.slice(1)] : newest;
  const lines = shown
    .flatMap(({ id }) => tree.get(id) ?? [])
    .map((node) => `${isRequest(node) ? "" : "- "}${labelOf(node, say)}${say(": ", "：")}${node.name}`);
  const hidden = told.length - shown.length;
  if (hidden > 0) lines.push(say(`Earlier lines left out: ${hidden}`, `另有 ${hidden} 条较早的记录未显示`));
  return lines.join("\n") || say("Nothing has happened here yet.", "这里还没有任务。");
}
