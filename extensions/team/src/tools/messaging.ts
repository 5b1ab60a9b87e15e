import { Type } from "@sinclair/typebox";
import { UsageError } from "../../../../core/lib/index.ts";
import { type Cx, defineTool, oneOf } from "../../../../core/sdk.ts";
import { callerOf, targetProblem } from "../gateway/access.ts";
import { delegate } from "../gateway/delegate.ts";
import { liveOf, teamOf } from "../gateway/team-of.ts";
import { ACTIONS, envelope, requestProblem } from "../messages/envelope.ts";
import { describeMessage, MESSAGE_TYPES, markRead, peekInbox, post } from "../messages/inbox.ts";
import { transact } from "../storage/transaction.ts";
import { listTasks } from "../tasks/control.ts";
import { hasEnded } from "../tasks/records.ts";
import { tell } from "../tasks/steering.ts";
import { priority, text, whatNext } from "./delegation.ts";

const MAX_ENVELOPE_CHARS = 200_000;
/** The types that ask for work, and so start a task. */
const WORK: Record<string, string> = { TaskHandoff: "task.execute", Query: "data.query" };

export const teamMessage = defineTool({
  name: "team_message",
  description: "Message an agent, or read your inbox.",
  parameters: Type.Object({
    to: Type.Optional(Type.String({ description: "An agent. Omit all arguments to read your inbox." })),
    type: Type.Optional(oneOf(MESSAGE_TYPES)),
    message: Type.Optional(text),
    priority,
    context: Type.Optional(Type.Unknown()),
    action: Type.Optional(oneOf(ACTIONS, { description: "Follows from the type by default" })),
    parameters: Type.Optional(Type.Unknown({ description: "For an agent that declares a protocol" })),
  }),
  async run(
    cx: Cx<"capability" | "db" | "host" | "journal" | "redis" | "sessions">,
    scope,
    { type = "Response", message, ...args },
  ) {
    const team = teamOf(cx);
    const to = args.to?.trim().toLowerCase();
    if (!to && !message) {
      const messages = await peekInbox(team, scope.rootKey, scope.agentId);
      await markRead(team, messages);
      return { text: messages.map(describeMessage).join("\n\n") || "No unread messages.", details: { messages } };
    }
    if (!to || !message) throw new UsageError("A message needs to and message.");
    const caller = await callerOf(cx, scope);
    const request = envelope(
      team,
      args.action ?? WORK[type] ?? "event.notify",
      args.parameters ?? { message },
      args.context,
    );
    if (JSON.stringify(request).length > MAX_ENVELOPE_CHARS)
      throw new UsageError(`A message may have ${MAX_ENVELOPE_CHARS} characters in all.`);
    const draft = { type, to, text: message, priority: args.priority ?? 2, envelope: request };
    if (WORK[type]) {
      const job = await delegate(cx, scope, [{ agentId: to, prompt: message, priority: args.priority, request }]);
      await transact(team, (tx) => post(tx, job.caller, draft, { taskId: job.id }));
      return {
        text: `${to} gets it as task ${job.id}. ${whatNext(scope)}`,
        details: { taskId: job.id, envelope: request },
      };
    }

    // Answering up the chain needs no right to spawn.
    const isAbove = cx.sessions.lineage(scope.sessionKey).some((key) => team.keys.read(key).agentId === to);
    const problem = (isAbove ? undefined : targetProblem(cx, scope, to)) ?? (await requestProblem(team, to, request));
    if (problem) throw new UsageError(`Nothing was sent: ${problem}.`);
    const wakes = to === team.keys.read(caller.rootKey).agentId && scope.sessionKey !== caller.rootKey;
    // An inbox is read only when a task begins, so work that is under way is told.
    const underWay = (wakes ? [] : await listTasks(team, caller.rootKey)).filter(
      (task) => task.agentId === to && task.id !== caller.taskId && !hasEnded(task) && task.state !== "merging",
    );
    await transact(team, async (tx) => {
      await post(tx, caller, draft, { wakes, taskId: underWay[0]?.id });
      const context = args.context === undefined ? "" : `\nContext: ${JSON.stringify(args.context)}`;
      for (const { id } of underWay) await tell(tx, id, scope.agentId, message + context);
    });
    liveOf(cx).kick?.();
    return {
      text: underWay[0]
        ? `${to} gets it at the next step of ${underWay.map(({ id }) => id).join(", ")}.`
        : `It is in ${to}'s inbox${wakes ? "" : ", to be read with its next task from this conversation"}.`,
      details: { envelope: request },
    };
  },
});

export const broadcast = defineTool({
  name: "sessions_broadcast",
  description: "Tell several agents something.",
  parameters: Type.Object({
    message: text,
    agentIds: Type.Optional(Type.Array(Type.String(), { maxItems: 100, description: "All other agents by default" })),
  }),
  async run(cx: Cx<"capability" | "db" | "host" | "journal" | "redis" | "sessions">, scope, args) {
    const team = teamOf(cx);
    const named =
      args.agentIds?.map((id) => id.trim().toLowerCase()) ?? cx.host.agents.ids().filter((id) => id !== scope.agentId);
    const request = envelope(team, "event.notify", { message: args.message });
    const targets = await Promise.all(
      [...new Set(named)].map(async (agentId) => ({
        agentId,
        error: targetProblem(cx, scope, agentId) ?? (await requestProblem(team, agentId, request)),
      })),
    );
    const prompt = `Broadcast, to act on if it concerns you and to acknowledge in one line: ${args.message}`;
    const orders = targets
      .filter(({ error }) => !error)
      .map(({ agentId }) => ({ id: agentId, agentId, fallbackAgent: agentId, prompt, request }));
    const job = orders.length > 0 ? await delegate(cx, scope, orders) : undefined;
    const deliveries = targets.map((target) => ({ ...target, status: target.error ? "refused" : "queued" }));
    const lines = deliveries.map(({ agentId, status, error }) => `${agentId}: ${status}${error ? `, ${error}` : ""}`);
    const ending = job ? `Graph ${job.id} reports each delivery. ${whatNext(scope)}` : "Nobody could be told.";
    return { ok: job !== undefined, text: [...lines, ending].join("\n"), details: { graphId: job?.id, deliveries } };
  },
});
