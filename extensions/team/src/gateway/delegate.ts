import { lazy, resolvePath, UsageError } from "../../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../../core/sdk.ts";
import { envelope, requestProblem } from "../messages/envelope.ts";
import { agentsElsewhere } from "../redis/members.ts";
import { checkGraph } from "../tasks/graph.ts";
import type { Job } from "../tasks/records.ts";
import { submit, type TaskSpec } from "../tasks/submit.ts";
import { callerOf, checkMayDelegate, targetProblem } from "./access.ts";
import { liveOf, teamOf } from "./team-of.ts";

const git = lazy(() => import("../worktrees/git.ts"));

export interface Order extends Omit<TaskSpec, "worktree"> {
  worktree?: boolean;
  repo?: string;
  parameters?: unknown;
}

async function placeWorktree(cx: Cx<"capability">, scope: Scope, repo = scope.project): Promise<TaskSpec["worktree"]> {
  if (cx.capability("policy")?.(scope).mode === "plan")
    throw new UsageError("A worktree changes the repository, which plan mode forbids.");
  if (scope.sandboxed || scope.workspaceOnly)
    throw new UsageError("A session that is confined to its sandbox or workspace cannot have worktrees made.");
  return (await git()).placeFor(resolvePath(scope.cwd, repo));
}

/** Checks all of the orders against the host's rules and the agents' protocols, and then stores them as one job. */
export async function delegate(
  cx: Cx<"capability" | "db" | "host" | "journal" | "redis" | "sessions">,
  scope: Scope,
  orders: readonly Order[],
): Promise<Job> {
  const team = teamOf(cx);
  const caller = await callerOf(cx, scope, checkMayDelegate(cx, scope));
  const elsewhere = await agentsElsewhere(team);
  const problems: (string | undefined)[] = [];
  const places = new Map<string | undefined, TaskSpec["worktree"]>();
  const specs: TaskSpec[] = [];
  for (const { worktree, repo, parameters, ...order } of orders) {
    const agentId = order.agentId.trim().toLowerCase();
    const usual = team.settings(agentId).fallbackAgent;
    const fallbackAgent =
      order.fallbackAgent?.trim().toLowerCase() ||
      (usual && !targetProblem(cx, scope, usual, elsewhere) ? usual : undefined);
    const request =
      order.request ?? (parameters === undefined ? undefined : envelope(team, "task.execute", parameters));
    const checked = request ?? envelope(team, "task.execute", { message: order.prompt });
    for (const target of fallbackAgent ? [agentId, fallbackAgent] : [agentId])
      problems.push(targetProblem(cx, scope, target, elsewhere) ?? (await requestProblem(team, target, checked)));
    if (worktree && !places.has(repo)) places.set(repo, await placeWorktree(cx, scope, repo));
    specs.push({ ...order, agentId, fallbackAgent, request, worktree: worktree ? places.get(repo) : undefined });
  }
  checkGraph(
    specs.map(({ id = "", dependsOn }) => ({ id, dependsOn })),
    problems.filter((problem) => problem !== undefined),
  );
  const job = await submit(team, caller, specs);
  liveOf(cx).kick?.();
  return job;
}
