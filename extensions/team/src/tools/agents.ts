import { Type } from "@sinclair/typebox";
import { DAY_MS, UsageError } from "../../../../core/lib/index.ts";
import { type Cx, defineTool, oneOf } from "../../../../core/sdk.ts";
import { loans, loansId } from "../agents/loans.ts";
import { checkNotIncognito, targetProblem } from "../gateway/access.ts";
import { checkProfile } from "../gateway/lending.ts";
import { teamOf } from "../gateway/team-of.ts";
import { MAX_SECONDS } from "../settings.ts";
import { transact } from "../storage/transaction.ts";
import { findTasks } from "../tasks/control.ts";
import { hasEnded } from "../tasks/records.ts";
import { describeAgent, viewAgents } from "../views.ts";

export const teamAgents = defineTool({
  name: "team_agents",
  description: "List agents' health and load; lend a profile or skill.",
  parameters: Type.Object({
    action: Type.Optional(oneOf(["list", "lend", "revoke"])),
    agentId: Type.Optional(Type.String()),
    profile: Type.Optional(Type.String()),
    skill: Type.Optional(Type.String({ pattern: "^[^./\\\\][^/\\\\]*$" })),
    taskId: Type.Optional(Type.String({ description: "Lend for this task. By default, for the agent's next one." })),
    seconds: Type.Optional(
      Type.Number({ exclusiveMinimum: 0, maximum: MAX_SECONDS, description: "Lend for this long instead" }),
    ),
  }),
  async run(
    cx: Cx<"capability" | "db" | "host" | "journal" | "redis" | "rootDir" | "sessions">,
    scope,
    { action = "list", agentId = "", profile, skill, taskId, seconds },
  ) {
    if (action === "list") {
      const agents = (await viewAgents(cx)).map((agent) => ({
        ...agent,
        allowed: !targetProblem(cx, scope, agent.id),
      }));
      return {
        text: agents
          .map((agent) => `${describeAgent(agent)}${agent.allowed ? "" : " (not yours to start)"}`)
          .join("\n"),
        details: { agents },
      };
    }
    checkNotIncognito(scope);
    const team = teamOf(cx);
    const { rootKey, sessionKey } = scope;
    const problem = targetProblem(cx, scope, agentId);
    if (problem) throw new UsageError(`Nothing was changed: ${problem}.`);
    const id = loansId(rootKey, agentId);
    if (action === "revoke") {
      await transact(team, (tx) => tx.set(loans, id, undefined));
      team.record({ kind: "loan", subject: agentId, action: "revoked", sessionKey });
      return { text: `Later attempts by ${agentId} get no loans.`, details: { agentId } };
    }

    if (!profile && !skill) throw new UsageError("Name a profile or a skill to lend.");
    if (profile) checkProfile(cx, scope, agentId, profile);
    const [task] = taskId ? await findTasks(team, taskId, rootKey) : [];
    if (task && (task.id !== taskId || hasEnded(task) || task.claim))
      throw new UsageError(`${taskId} is not a task that has yet to start.`);
    const skillDir = skill ? cx.host.delegation.skillOf(scope, skill, cx.rootDir) : undefined;
    if (skill && !skillDir) throw new UsageError(`${scope.agentId} has no skill "${skill}" to lend.`);
    const loan = {
      ...{ id: team.newId(), profile, skillDir },
      taskId: task?.id ?? (seconds ? undefined : null),
      expiresAt: team.now() + (seconds ? seconds * 1000 : DAY_MS),
    };
    await transact(team, async (tx) => {
      const standing = (await tx.get(loans, id))?.list.filter(({ expiresAt }) => expiresAt > tx.now) ?? [];
      await tx.set(loans, id, { rootKey, list: [...standing, loan] });
      tx.events.push({
        kind: "loan",
        subject: task?.id ?? agentId,
        action: "lent",
        sessionKey,
        data: { loan: loan.id, agentId, profile, skill },
      });
    });
    const term = task?.id ?? (seconds ? `your tasks in the next ${seconds} s` : "your next task");
    return { text: `${agentId} has it for ${term}.`, details: { loanId: loan.id, expiresAt: loan.expiresAt } };
  },
});
