import { type Cx, type Scope, sharedMap } from "../../../../core/sdk.ts";
import type { Outline } from "../focus/prune.ts";
import { isChore } from "../tree/conversations.ts";
import { type Status, type TaskNode, withoutEvents } from "../tree/node.ts";
import type { Tree } from "../tree/tree.ts";
import { enqueue, prepareChange } from "../tree/writes.ts";
import { causeOf, forgetCauses } from "./causes.ts";
import type { Run } from "./run.ts";

const runs = sharedMap<Run>("board.runs", 500);

export function latestRun(cx: Cx, sessionKey: string): Run | undefined {
  return cx.state(runs).get(sessionKey);
}

/** The same, but for heartbeats that ended quietly. */
function latestShown(cx: Cx, sessionKey: string): Run | undefined {
  const run = latestRun(cx, sessionKey);
  return run?.unshown && run.ended ? run.before : run;
}

export function forgetRun(cx: Cx, sessionKey: string): void {
  cx.state(runs).delete(sessionKey);
  forgetCauses(cx, sessionKey);
}

export function newRun(cx: Cx<"host" | "sessions">, scope: Scope): Run {
  const { sessionKey, runId, request, parentKey, origin, subagent, channel } = scope;
  const last = latestShown(cx, sessionKey);
  const continues = causeOf(cx, scope, last);
  const parent = parentKey && subagent ? latestShown(cx, parentKey) : undefined;
  const chore = isChore(cx, scope.rootKey);
  const run: Run = {
    ...{ sessionKey, runId, request, subagent, channel, continues, byPerson: origin === "person", isChore: chore },
    spawner: subagent && continues ? last?.spawner : parent,
    unshown: origin === "heartbeat" && !continues ? [] : undefined,
    before: origin === "heartbeat" && !continues ? last : undefined,
    // A subagent that ended after the last answer leads to the next one.
    tips: new Map([...(last?.tips ?? [])].filter(([key]) => cx.host.keys.read(key).subagent)),
    ...{ steps: new Set(), calls: new Map(), waitingSince: cx.now() },
  };
  // A heartbeat that starts a subagent is no longer quiet.
  if (parent) show(cx, parent);
  cx.state(runs).set(sessionKey, run);
  return run;
}

/** The turn that a scope is in. Some runtimes never announce its start. */
export function runOf(cx: Cx<"host" | "sessions">, scope: Scope): Run {
  const run = latestRun(cx, scope.sessionKey);
  return run && run.runId === scope.runId ? run : newRun(cx, scope);
}

/** Takes over the request that caused this wake-up, if it is still there. */
function resume(tree: Tree, run: Run): boolean {
  const { continues } = run;
  run.continues = undefined;
  const cause = continues === "latest" ? undefined : continues;
  const isPersons = ({ id, nodeType }: Outline): boolean => nodeType === "prompt" && tree.get(id)?.from === "person";
  const rootId = continues === "latest" ? tree.outline().findLast(isPersons)?.id : cause?.rootId;
  if (!rootId || (cause && cause.treeId !== tree.id) || !tree.update(rootId, { status: "in-progress" })) return false;
  Object.assign(run, { rootId, treeId: tree.id });
  if (cause) {
    Object.assign(run, { stepId: cause.stepId, steps: cause.steps, tips: new Map([...cause.tips, ...run.tips]) });
    cause.waits = false;
  }
  addWork(tree, run, {
    nodeType: "observation",
    kind: "wake",
    name: "Woken up",
    content: run.request,
    status: "completed",
  });
  return true;
}

export function openRun(tree: Tree, run: Run): void {
  if ((run.rootId && tree.has(run.rootId)) || (run.continues && resume(tree, run))) return;
  const { spawner, request } = run;
  // An incognito subagent has a tree of its own, where its parent's ids mean nothing.
  const parentId = spawner?.treeId === tree.id ? (spawner.stepId ?? spawner.rootId) : undefined;
  if (!parentId) run.spawner = undefined;
  // The host puts its own instructions around a subagent's task.
  const task = request.split("[Subagent Task]").at(-1)?.split("\nBegin. ")[0];
  const name = parentId ? `Subagent: ${task}` : withoutEvents(request).trim() || "(no text)";
  const nodeType = parentId ? "sub-goal" : "prompt";
  const from = run.byPerson ? "person" : "machine";
  run.rootId = tree.add({ nodeType, parentId, name, from, content: request, status: "in-progress" }).id;
  run.treeId = tree.id;
  if (run.byPerson && run.channel)
    tree.db.run("UPDATE board_conversations SET channel = ? WHERE id = ?", run.channel, tree.id);
}

/** Queues a change to the turn's part of the tree. */
export function record(
  cx: Cx<"db" | "host" | "sessions">,
  scope: Scope,
  change: (tree: Tree, run: Run) => void,
  run: Run = runOf(cx, scope),
): void {
  if (run.isChore) return;
  const prepared = prepareChange(cx, scope, (tree) => {
    openRun(tree, run);
    change(tree, run);
  });
  if (run.unshown) run.unshown.push(prepared);
  else enqueue(cx, prepared);
}

/** Puts a heartbeat on the board, from its start. */
export function show(cx: Cx, run: Run): void {
  for (const change of run.unshown ?? []) enqueue(cx, change);
  run.unshown = run.before = undefined;
}

export function followStep(run: Run, id: string, status: Status): void {
  run.steps.add(id);
  if (status === "in-progress") run.stepId = id;
  else if (run.stepId === id) run.stepId = undefined;
}

/** Adds a node where the turn is working, unless `fields` name a parent. */
export function addWork(tree: Tree, run: Run, fields: Parameters<Tree["add"]>[0]): TaskNode {
  if (run.stepId && !tree.has(run.stepId)) run.stepId = undefined;
  const parentId = fields.parentId ?? run.stepId ?? run.rootId;
  const node = tree.add({ llmDiagnostics: run.diagnostics, ...fields, parentId });
  if (run.stepId) run.tips.set(run.stepId, node.id);
  return node;
}
