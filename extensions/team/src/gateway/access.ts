import { hashOf, nearest, UsageError } from "../../../../core/lib/index.ts";
import { type Cx, type Scope, senderOf, type ToolLimits } from "../../../../core/sdk.ts";
import { sessions } from "../agents/sessions.ts";
import { teamSettings } from "../settings.ts";
import { read } from "../storage/transaction.ts";
import { type Caller, type Chain, tasks } from "../tasks/records.ts";
import { teamOf } from "./team-of.ts";

/** A conversation that no person joins must be able to start afresh. */
const CHAIN_LIFE_MS = 3_600_000;

/** Another gateway would not know of these limits, so it must not run this session's tasks. */
function isConfined(cx: Cx<"capability">, scope: Scope): boolean {
  return Boolean(scope.sandboxed || scope.workspaceOnly || cx.capability("policy")?.(scope).mode === "plan");
}

/** Why the host would refuse this target, if it would. */
export function targetProblem(
  cx: Cx<"capability" | "host">,
  scope: Scope,
  target: string,
  elsewhere: string[] = [],
): string | undefined {
  const here = cx.host.agents.ids();
  const known = [...here, ...elsewhere];
  if (elsewhere.includes(target) && !here.includes(target) && isConfined(cx, scope))
    return `"${target}" is only on another gateway, which a session in plan mode, a sandbox or a closed workspace may not use`;
  if (!known.includes(target)) return `there is no agent "${target}" (did you mean "${nearest(target, known)}"?)`;
  return cx.host.delegation.refusal(scope, target);
}

export function spentBudget(cx: Cx<"capability">, scope: Scope): string | undefined {
  const spent = cx
    .capability("policy")?.(scope)
    .budgets.find(({ stopsWork }) => stopsWork);
  return spent && `the budget ${spent.name} is spent`;
}

/** Throws unless the host and the guard let this session start subagents. Returns what binds them. */
export function checkMayDelegate(cx: Cx<"capability" | "host" | "sessions">, scope: Scope): ToolLimits {
  const { delegation } = cx.host;
  const tools = delegation.limitsOf(scope);
  if (!tools || cx.capability("policy")?.(scope).allowsTool(delegation.tool) === false)
    throw new UsageError(
      `Nothing was started: ${scope.agentId} may not use ${delegation.tool}, so it may not delegate either.`,
    );
  const depth = delegation.maxDepth(scope.agentId);
  if (cx.sessions.lineage(scope.sessionKey).length > depth)
    throw new UsageError(`Nothing was started: subagents may be ${depth} deep (maxSpawnDepth). Do this yourself.`);
  const spent = spentBudget(cx, scope);
  if (spent) throw new UsageError(`Nothing was started: ${spent}.`);
  return tools;
}

export function checkNotIncognito({ incognito }: Scope): void {
  if (incognito)
    throw new UsageError("The team keeps its work on disk, which an incognito session forbids. Use sessions_spawn.");
}

/** Who is passing work or a message on. Throws when that would make its chain too long. */
export async function callerOf(
  cx: Cx<"capability" | "db" | "host" | "journal" | "redis" | "sessions">,
  scope: Scope,
  tools?: ToolLimits,
): Promise<Caller> {
  checkNotIncognito(scope);
  const team = teamOf(cx);
  const { agentId, sessionKey } = scope;
  const session = await read(team, sessions, sessionKey);
  const parent = session?.taskId === undefined ? undefined : await read(team, tasks, session.taskId);
  const woken = session?.woken && session.woken.at > team.now() - CHAIN_LIFE_MS ? session.woken.chain : undefined;
  const before: Chain = parent?.caller.chain ?? woken ?? { id: team.newId(), path: [] };
  const chain = { id: before.id, path: [...before.path, agentId] };
  const { maxHops } = cx.settings.get(teamSettings, scope);
  if (chain.path.length > maxHops)
    throw new UsageError(
      `Chain ${chain.id} has reached its limit of ${maxHops} hops (${chain.path.join(" → ")}). Finish the work here.`,
    );

  const rootKey = parent?.caller.rootKey ?? scope.rootKey;
  // A task reads its caller's memory, and neither a group nor another agent may see that.
  const sender = senderOf(scope);
  const person = sender
    ? `${scope.readers ?? (cx.host.keys.read(rootKey).group ? rootKey : agentId)} ${sender}`
    : rootKey;
  return {
    ...{ agentId, sessionKey, rootKey, chain, tools, taskId: parent?.id },
    gateway: parent?.caller.gateway ?? team.gateway,
    waiter: parent ? parent.caller.waiter : cx.sessions.waiterOf(scope),
    confined: isConfined(cx, scope) || undefined,
    person: parent?.caller.person ?? person,
    owner: [sessionKey, scope.transcriptId, person, hashOf(JSON.stringify(tools ?? {}))].join("\n"),
    wakeKey: parent ? parent.caller.wakeKey : scope.local ? undefined : rootKey,
    mainKey: cx.host.keys.of(cx.host.agents.defaultId()),
  };
}
