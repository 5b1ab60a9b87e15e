// Plans that arrive whole: from `<plan>` tags and from the host's plan tools.
import { asRecord, asString } from "../../../../core/lib/index.ts";
import { isOpen, type Status, safeName } from "../tree/node.ts";
import { stepsOf } from "../tree/plan-state.ts";
import type { Tree } from "../tree/tree.ts";
import type { Run } from "./run.ts";
import { followStep } from "./runs.ts";

const MAX_STEPS = 100;
const ITEM = /^([ \t]*)(?:[-*+•] |\d{1,3}(?:[.)] |[、．])) *(?:\[([ xX~>])\] *)?(\S.*)$/;
const MARKS: Record<string, Status> = { x: "completed", X: "completed", "~": "in-progress", ">": "in-progress" };

export interface Step {
  text: string;
  /** Omitted when the plan does not say. */
  status?: Status;
  indent?: number;
}

/** The items of a list; without a list, each line. */
export function stepsInText(text: string): Step[] {
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  const items = lines.flatMap((line): Step[] => {
    const [, indent = "", mark = "", step] = ITEM.exec(line) ?? [];
    return step ? [{ text: step.trim(), status: MARKS[mark], indent: indent.length }] : [];
  });
  return items.length > 0 ? items : lines.map((line) => ({ text: line.trim() }));
}

/** A call of a plan tool replaces the plan, so one without steps clears it. */
export function stepsInCall(params: Record<string, unknown>): Step[] {
  const items = params.plan ?? params.todos;
  return (Array.isArray(items) ? items.map(asRecord) : []).flatMap(({ step, content, status }): Step[] => {
    const text = asString(step ?? content);
    const known = status === "completed" ? status : status === "in_progress" ? "in-progress" : "pending";
    return text ? [{ text, status: known }] : [];
  });
}

/** Makes the tree match a plan. Steps are recognised by their text, and open ones that it no longer has are dropped. */
export function syncPlan(tree: Tree, run: Run, plannedBy: "tag" | "host", steps: Step[]): void {
  const all = stepsOf(tree, run.sessionKey);
  const unmatched = new Set(all.filter((step) => step.plannedBy === plannedBy).reverse());
  const parents: { id: string; indent: number }[] = [];
  for (const { text, status, indent = 0 } of steps.slice(0, MAX_STEPS)) {
    while ((parents.at(-1)?.indent ?? -1) >= indent) parents.pop();
    const name = safeName(text);
    const known = [...unmatched].find(
      (step) => step.name === name && (isOpen(step) || status === "completed" || run.steps.has(step.id)),
    );
    const parentId = parents.at(-1)?.id ?? run.rootId;
    const fresh = { nodeType: "sub-goal", parentId, name, content: text, plannedBy } as const;
    const node = known ?? tree.add({ ...fresh, status: status ?? "pending", llmDiagnostics: run.diagnostics });
    if (known) unmatched.delete(known);
    if (known && status && status !== known.status) tree.update(known.id, { status });
    followStep(run, node.id, status ?? node.status);
    parents.push({ id: node.id, indent });
  }
  for (const { id } of [...unmatched].filter(isOpen)) {
    if (tree.hasChildren(id)) tree.update(id, { status: "completed", notes: "Dropped from the plan." });
    else tree.remove(id);
    followStep(run, id, "completed");
  }
}
