// What is remembered of a session's latest turn, to know where its next node belongs.
import { type Cx, type Scope, sharedMap } from "../../../../core/sdk.ts";
import { type LlmDiagnostics, type Status, type TaskNode, withoutEvents } from "../tree/node.ts";
import type { Tree } from "../tree/tree.ts";
import { queueChange } from "../tree/writes.ts";

export interface CallNodes {
  actionId: string;
  /** The wrapper or script that made the call. */
  wrapperId?: string;
  observationId?: string;
  failed?: boolean;
  /** The result stages see only the long strings of a Code Mode script's answer. */
  isScript?: boolean;
  /** The observation holds what the model read, which nothing later improves on. */
  delivered?: boolean;
}

export interface Run {
  sessionKey: string;
  runId?: string;
  request: string;
  byPerson: boolean;
  subagent: boolean;
  /** The turn that started this subagent. */
  spawner?: Run;
  /** Made with the turn's first work, so that a refused turn leaves nothing in progress. */
  rootId?: string;
  treeId?: string;
  /** The step that new work goes under. */
  stepId?: string;
  /** The steps that this turn made or moved. */
  steps: Set<string>;
  /** The newest node under each step and subagent: what the conclusion joins. */
  tips: Map<string, string>;
  calls: Map<string, CallNodes>;
  /** When the model was last given something to answer. */
  waitingSince: number;
  /** What the host said of the model call whose message comes next. */
  timing?: Pick<LlmDiagnostics, "latencyMs" | "rawInputLength">;
  /** Of the latest model call. */
  diagnostics?: LlmDiagnostics;
  /** Why the latest reply is no answer. */
  failure?: string;
  ended?: boolean;
  /** The nodes that show what it did to files. */
  editIds?: string[];
}

const runs = sharedMap<Run>("board.runs", 500);

export function latestRun(cx: Cx, sessionKey: string): Run | undefined {
  return cx.state(runs).get(sessionKey);
}

export function forgetRun(cx: Cx, sessionKey: string): void {
  cx.state(runs).delete(sessionKey);
}

export function newRun(cx: Cx<"host">, { sessionKey, runId, request, parentKey, origin, subagent }: Scope): Run {
  const spawner = parentKey && subagent ? latestRun(cx, parentKey) : undefined;
  // A subagent that ended after the last answer leads to the next one.
  const tips = new Map([...(latestRun(cx, sessionKey)?.tips ?? [])].filter(([key]) => cx.host.keys.read(key).subagent));
  const state = { steps: new Set<string>(), tips, calls: new Map(), waitingSince: cx.now() };
  const run = { sessionKey, runId, request, byPerson: origin === "person", subagent, spawner, ...state };
  cx.state(runs).set(sessionKey, run);
  return run;
}

/** The turn that a scope is in. Some runtimes never announce its start. */
export function runOf(cx: Cx<"host">, scope: Scope): Run {
  const run = latestRun(cx, scope.sessionKey);
  return run && run.runId === scope.runId ? run : newRun(cx, scope);
}

export function openRun(tree: Tree, run: Run): void {
  if (run.rootId && tree.get(run.rootId)) return;
  const { spawner, request } = run;
  // An incognito subagent has a tree of its own, where its parent's ids mean nothing.
  const parentId = spawner?.treeId === tree.id ? (spawner.stepId ?? spawner.rootId) : undefined;
  if (!parentId) run.spawner = undefined;
  // The host puts its own instructions around a subagent's task.
  const task = request.split("[Subagent Task]").at(-1)?.split("\nBegin. ")[0];
  const name = parentId ? `Subagent: ${task}` : withoutEvents(request).trim() || "(no text)";
  const nodeType = parentId ? "sub-goal" : "prompt";
  const from = run.byPerson ? "person" : "machine";
  run.rootId = tree.add({ nodeType, parentId, name, from, content: request, status: "in-progress" }, run.byPerson).id;
  run.treeId = tree.id;
}

/** Queues a change to the turn's part of the tree. */
export function record(cx: Cx<"db" | "host" | "sessions">, scope: Scope, change: (tree: Tree, run: Run) => void): void {
  const run = runOf(cx, scope);
  queueChange(cx, scope, (tree) => {
    openRun(tree, run);
    change(tree, run);
  });
}

export function followStep(run: Run, id: string, status: Status): void {
  run.steps.add(id);
  if (status === "in-progress") run.stepId = id;
  else if (run.stepId === id) run.stepId = undefined;
}

/** Adds a node where the turn is working, unless `fields` name a parent. */
export function addWork(tree: Tree, run: Run, fields: Parameters<Tree["add"]>[0]): TaskNode {
  if (run.stepId && !tree.get(run.stepId)) run.stepId = undefined;
  const parentId = fields.parentId ?? run.stepId ?? run.rootId;
  const node = tree.add({ llmDiagnostics: run.diagnostics, ...fields, parentId });
  if (run.stepId) run.tips.set(run.stepId, node.id);
  return node;
}
