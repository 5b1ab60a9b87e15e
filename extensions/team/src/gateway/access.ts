import { asNumber, hashOf, nearest, UsageError, valueAt } from "../../../../core/lib/index.ts";
import { type Cx, type Scope, senderOf } from "../../../../core/sdk.ts";
import { agentIds, isSandboxed } from "../../../../hosts/openclaw/rules/agents.ts";
import type { HostConfig } from "../../../../hosts/openclaw/types.ts";
import { sessions } from "../agents/sessions.ts";
import { teamSettings } from "../settings.ts";
import { read } from "../storage/transaction.ts";
import { type Caller, type Chain, type ToolLimits, tasks } from "../tasks/records.ts";
import { teamOf } from "./team-of.ts";
import { SPAWN_TOOL, toolLimitsOf } from "./tool-limits.ts";

const HOST_SPAWN_DEPTH = 5;
/** A conversation that no person joins must be able to start afresh. */
const CHAIN_LIFE_MS = 3_600_000;

function subagentOption(config: HostConfig, agentId: string, name: string): unknown {
  return (
    valueAt(config, ["agents", "entries", agentId, "subagents", name]) ??
    valueAt(config, ["agents", "defaults", "subagents", name])
  );
}

function mainKeyOf(config: HostConfig): string {
  const ids = agentIds(config);
  const main =
    ids.find((id) => valueAt(config, ["agents", "entries", id, "default"])) ??
    ids.find((id) => id === "main") ??
    ids[0];
  return `agent:${main}:${valueAt(config, ["session", "mainKey"]) ?? "main"}`;
}

/** Another gateway would not know of these limits, so it must not run this session's tasks. */
function isConfined(cx: Cx<"capability">, scope: Scope): boolean {
  return Boolean(scope.sandboxed || scope.workspaceOnly || cx.capability("policy")?.(scope).mode === "plan");
}

/** Why the host's own `sessions_spawn` would refuse this target, if it would. */
export function targetProblem(
  cx: Cx<"capability">,
  scope: Scope,
  target: string,
  elsewhere: string[] = [],
): string | undefined {
  const config = cx.hostConfig();
  const here = agentIds(config);
  const known = [...here, ...elsewhere];
  if (elsewhere.includes(target) && !here.includes(target) && isConfined(cx, scope))
    return `"${target}" is only on another gateway, which a session in plan mode, a sandbox or a closed workspace may not use`;
  if (!known.includes(target)) return `there is no agent "${target}" (did you mean "${nearest(target, known)}"?)`;
  const allowed = (subagentOption(config, scope.agentId, "allowAgents") ?? []) as string[];
  if (target !== scope.agentId && !allowed.some((id) => ["*", target].includes(id.trim().toLowerCase())))
    return `${scope.agentId} may not start "${target}": the owner has to add it to agents.entries.${scope.agentId}.subagents.allowAgents`;
  return scope.sandboxed && !isSandboxed(config, target)
    ? `a sandboxed session may not start "${target}", which has no sandbox`
    : undefined;
}

export function spentBudget(cx: Cx<"capability">, scope: Scope): string | undefined {
  const spent = cx
    .capability("policy")?.(scope)
    .budgets.find(({ stopsWork }) => stopsWork);
  return spent && `the budget ${spent.name} is spent`;
}

/** Throws unless the host and the guard let this session start subagents. Returns what binds them. */
export function checkMayDelegate(cx: Cx<"capability" | "host" | "sessions">, scope: Scope): ToolLimits {
  const config = cx.hostConfig();
  const tools = toolLimitsOf(cx, scope);
  if (!tools || cx.capability("policy")?.(scope).allowsTool(SPAWN_TOOL) === false)
    throw new UsageError(
      `Nothing was started: ${scope.agentId} may not use ${SPAWN_TOOL}, so it may not delegate either.`,
    );
  const depth = asNumber(subagentOption(config, scope.agentId, "maxSpawnDepth")) ?? HOST_SPAWN_DEPTH;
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
  const person = sender ? `${isGroupKey(rootKey) ? rootKey : agentId} ${sender}` : rootKey;
  return {
    ...{ agentId, sessionKey, rootKey, chain, tools, taskId: parent?.id },
    gateway: parent?.caller.gateway ?? team.gateway,
    confined: isConfined(cx, scope) || undefined,
    person: parent?.caller.person ?? person,
    owner: [sessionKey, scope.sessionId, person, hashOf(JSON.stringify(tools ?? {}))].join("\n"),
    wakeKey: parent ? parent.caller.wakeKey : scope.local ? undefined : rootKey,
    mainKey: mainKeyOf(cx.hostConfig()),
  };
}
