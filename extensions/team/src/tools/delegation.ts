import { Type } from "@sinclair/typebox";
import { UsageError } from "../../../../core/lib/index.ts";
import { type Cx, defineTool, oneOf, type Scope } from "../../../../core/sdk.ts";
import { actions, inEnglish } from "../actions.ts";
import { sessions } from "../agents/sessions.ts";
import { delegate } from "../gateway/delegate.ts";
import { teamOf } from "../gateway/team-of.ts";
import type { Envelope } from "../messages/envelope.ts";
import { MAX_SECONDS } from "../settings.ts";
import { transact } from "../storage/transaction.ts";
import { findTasks } from "../tasks/control.ts";
import { hasEnded, logTask, type Task, tasks } from "../tasks/records.ts";
import { MAX_GRAPH_TASKS } from "../tasks/submit.ts";

const PAGE_CHARS = 20_000;

export const text = Type.String({ minLength: 1, maxLength: 100_000 });
export const priority = Type.Optional(
  Type.Integer({ minimum: 0, maximum: 3, description: "0 critical, 1 high, 2 normal, 3 low" }),
);

const options = {
  timeout: Type.Optional(
    Type.Number({
      exclusiveMinimum: 0,
      maximum: MAX_SECONDS,
      description: "Seconds per attempt. By default it runs while it gets on",
    }),
  ),
  retries: Type.Optional(Type.Integer({ minimum: 0, maximum: 10 })),
  check: Type.Optional(
    Type.Object(
      {
        command: Type.Optional(Type.String({ minLength: 1, maxLength: 2000 })),
        file: Type.Optional(Type.String({ minLength: 1, maxLength: 1000 })),
        schema: Type.Optional(Type.Object({}, { additionalProperties: true })),
      },
      { additionalProperties: false, description: "Done only if the command passes, the file exists, the result fits" },
    ),
  ),
  fallbackAgent: Type.Optional(Type.String()),
  priority,
  preemptible: Type.Optional(Type.Boolean({ description: "A critical task may interrupt it" })),
  cacheable: Type.Optional(Type.Boolean({ description: "It changes nothing, so its result may be reused" })),
  worktree: Type.Optional(Type.Boolean({ description: "Give it a git worktree and branch" })),
  repo: Type.Optional(Type.String({ description: "For the worktree; the current project by default" })),
  parameters: Type.Optional(Type.Unknown({ description: "For an agent that declares a protocol" })),
};

export function whatNext({ local }: Scope): string {
  return local
    ? "A running gateway will take it; ask team_task for the result."
    : "You will be woken with the outcome: do not poll, and end your turn when you have nothing else to do.";
}

export const sendAsync = defineTool({
  name: "sessions_send_async",
  description: "Delegate a task to an agent, with retries and a fallback.",
  parameters: Type.Object({ agentId: Type.String(), message: text, ...options }, { additionalProperties: false }),
  async run(cx: Cx<"capability" | "db" | "host" | "journal" | "redis" | "sessions">, scope, { message, ...order }) {
    const { id } = await delegate(cx, scope, [{ ...order, prompt: message }]);
    return { text: `Task ${id} is accepted. ${whatNext(scope)}`, details: { taskId: id } };
  },
});

const node = Type.Object(
  {
    id: Type.String({ minLength: 1, maxLength: 64 }),
    agentId: Type.String(),
    prompt: text,
    dependsOn: Type.Optional(Type.Array(Type.String())),
    ...options,
  },
  { additionalProperties: false },
);

export const spawnDag = defineTool({
  name: "sessions_spawn_dag",
  description: "Delegate a graph of dependent tasks.",
  parameters: Type.Object({ tasks: Type.Array(node, { minItems: 1, maxItems: MAX_GRAPH_TASKS }) }),
  async run(cx: Cx<"capability" | "db" | "host" | "journal" | "redis" | "sessions">, scope, args) {
    const { id, taskIds } = await delegate(cx, scope, args.tasks);
    return {
      text: `Graph ${id} is accepted; its tasks are ${id}.ID. ${whatNext(scope)}`,
      details: { graphId: id, taskIds },
    };
  },
});

function answered({ request, state, result, error }: Task): Envelope | undefined {
  return (
    request && {
      ...request,
      response: state === "completed" ? { status: "success", data: result } : { status: "error", error },
    }
  );
}

export const teamTask = defineTool({
  name: "team_task",
  description: "Read, tell, cancel or resume delegated tasks; report progress.",
  parameters: Type.Object({
    action: oneOf(["status", "result", "tell", "cancel", "resume", "progress"]),
    id: Type.Optional(Type.String({ description: "A task or graph" })),
    message: Type.Optional(Type.String({ description: "To tell a task, or to answer it" })),
    offset: Type.Optional(Type.Integer({ minimum: 0, description: "Into a long result" })),
    percent: Type.Optional(Type.Number({ minimum: 0, maximum: 100 })),
    currentStep: Type.Optional(Type.String({ maxLength: 200 })),
    subSteps: Type.Optional(Type.Array(Type.String({ maxLength: 200 }), { maxItems: 20 })),
  }),
  async run(
    cx: Cx<"db" | "host" | "journal" | "redis" | "sessions">,
    scope,
    { action, id = "", message, offset = 0, percent, currentStep, subSteps },
  ) {
    const team = teamOf(cx);
    if (action === "progress")
      return transact(team, async (tx) => {
        const task = await tx.get(tasks, (await tx.get(sessions, scope.sessionKey))?.taskId ?? "");
        if (!task) throw new UsageError("Only a session that is running a team task can report progress.");
        const last = task.progress;
        task.progress = {
          percent: percent ?? last?.percent,
          currentStep: currentStep ?? last?.currentStep,
          subSteps: subSteps ?? last?.subSteps,
        };
        logTask(tx, task, "progress", { percent, currentStep });
        return { text: "Noted.", details: { id: task.id, ...task.progress } };
      });
    const rootKey = scope.local ? undefined : scope.rootKey;
    if (action !== "result")
      return actions[action](cx, { target: id, rootKey, say: inEnglish, message, from: scope.agentId });
    if (!id) throw new UsageError("result needs the id of a task or graph.");

    const found = await findTasks(team, id, rootKey);
    const whole = found
      .map(
        (task) =>
          `${task.id} ${task.state}${task.error ? `: ${task.error}` : ""}\n${task.result ?? task.question ?? ""}`,
      )
      .join("\n\n");
    const nextOffset = offset + PAGE_CHARS < whole.length ? offset + PAGE_CHARS : undefined;
    const results = found.map((task) => ({
      id: task.id,
      state: task.state,
      result: task.result,
      error: task.error,
      envelope: hasEnded(task) ? answered(task) : undefined,
    }));
    const page = whole.slice(offset, nextOffset).toWellFormed().trimEnd();
    return { text: nextOffset ? `${page}\n[More from offset ${nextOffset}]` : page, details: { results, nextOffset } };
  },
});
