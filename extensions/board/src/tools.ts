import { Type } from "@sinclair/typebox";
import { type Cx, defineTool, oneOf } from "../../../core/sdk.ts";
import { followStep, openRun, runOf, show } from "./record/runs.ts";
import { isOpen, MAX_CONTENT_CHARS, STATUSES, type TaskNode } from "./tree/node.ts";
import { planStateOf, setPlanState } from "./tree/plan-state.ts";
import type { Tree } from "./tree/tree.ts";
import { changeNow, readTree } from "./tree/writes.ts";

const text = (description: string) => Type.Optional(Type.String({ description, maxLength: MAX_CONTENT_CHARS }));

function mustGet(tree: Tree | undefined, id: string): TaskNode {
  const node = tree?.get(id);
  if (!node)
    throw new Error(`This conversation has no task "${id}". To add one, call task_update with a name and no taskId.`);
  return node;
}

export const taskUpdate = defineTool({
  name: "task_update",
  description: "Add or update a step of your plan.",
  // It writes only the agent's own plan, which is what plan mode is for.
  readOnly: true,
  parameters: Type.Object(
    {
      taskId: text("The step to change. Omit it to add one."),
      name: text("A short title."),
      title: text("The same as name."),
      parentId: text("The step that a new one goes under."),
      status: Type.Optional(oneOf([...STATUSES, "in_progress"])),
      content: text("What the step is."),
      notes: text("What to remember about it."),
      bugDetails: text("What went wrong."),
      steps: Type.Optional(
        Type.Array(Type.String({ pattern: "\\S" }), {
          maxItems: 50,
          description: "Titles of pending steps to add under it.",
        }),
      ),
      focus: Type.Optional(Type.Boolean({ description: "Keep the focus here until it is finished; false lets go." })),
    },
    { additionalProperties: false },
  ),
  async run(cx: Cx<"db" | "host" | "sessions">, scope, { taskId, parentId, steps = [], focus, title, ...given }) {
    const fields = {
      ...given,
      name: given.name ?? title,
      status: given.status === "in_progress" ? "in-progress" : given.status,
    };
    const { name = "", status = "pending" } = fields;
    if (fields.name !== undefined && !name.trim()) throw new Error("name is empty.");
    if (!taskId && !name && steps.length === 0)
      throw new Error("Give a taskId to change a step, or a name or steps to add.");
    const run = scope.runId ? runOf(cx, scope) : undefined;
    if (run) show(cx, run);
    const changed = await changeNow(cx, scope, (tree) => {
      const old = taskId ? mustGet(tree, taskId) : undefined;
      if (old && parentId && parentId !== old.parentId) throw new Error("A step cannot move to another parent.");
      if (
        old &&
        !old.plannedBy &&
        Object.entries(fields).some(([key, value]) => key !== "notes" && value !== undefined)
      )
        throw new Error(`${taskId} is a record of what happened, not a step: only its notes can change.`);
      if (parentId) mustGet(tree, parentId);
      if (run) openRun(tree, run);
      const step = { nodeType: "sub-goal", plannedBy: "tool", parentId: parentId ?? run?.rootId } as const;
      const node = old
        ? tree.update(old.id, fields)
        : name
          ? tree.add({ ...step, ...fields, name, status })
          : undefined;
      const added = steps.map((name) =>
        tree.add({ ...step, parentId: node?.id ?? step.parentId, name, status: "pending" }),
      );
      if (!node) return added;

      if (run && node.plannedBy) followStep(run, node.id, focus ? "in-progress" : node.status);
      const isFocus = planStateOf(tree, scope.sessionKey).focusId === node.id;
      if (focus || (isFocus && (focus === false || !isOpen(node))))
        setPlanState(tree, scope.sessionKey, { focusId: focus ? node.id : null, seenSeq: 0 });
      return [node, ...added];
    });
    const tasks = changed.map(({ id, name, status, parentId }) => ({ id, name, status, parentId }));
    return {
      text: tasks.map(({ id, name, status }) => `[${status}] ${name} (${id})`).join("\n"),
      details: { taskId: tasks[0]?.id, tasks },
    };
  },
});

export const getTaskDetails = defineTool({
  name: "get_task_details",
  description: "Read one whole node of the task tree.",
  readOnly: true,
  parameters: Type.Object(
    { taskId: Type.String({ description: "An id from the plan, as in t12." }) },
    { additionalProperties: false },
  ),
  async run(cx: Cx<"db" | "host" | "sessions">, scope, { taskId }) {
    const tree = await readTree(cx, scope.sessionKey);
    const task = mustGet(tree, taskId);
    const children = tree?.outline().flatMap(({ id, parentId }) => (parentId === taskId ? id : []));
    // The original of a compressed result is `headroom_retrieve`'s to give, within its limits.
    return { text: JSON.stringify({ ...task, compression: undefined, children }), details: { task, children } };
  },
});
