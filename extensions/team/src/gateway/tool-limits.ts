// A task has no tool that its caller's turn lacked. The host enforces that, as it does for `sessions_spawn`.

import { asRecord, isRecord, valueAt } from "../../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../../core/sdk.ts";
import { keyOf } from "../../../../hosts/openclaw/hooks/scope.ts";
import type { HostApi } from "../../../../hosts/openclaw/types.ts";
import type { ToolLimits } from "../tasks/records.ts";

export const SPAWN_TOOL = "sessions_spawn";
const REMEMBERED_TURNS = 2000;

/** The host says whether a turn has a tool, but cannot list them. */
export const HOST_TOOLS = `ls read write edit apply_patch exec process code_execution secrets web_search web_fetch
  x_search memory_search memory_get sessions sessions_list sessions_history sessions_search conversations_list
  conversations_send conversations_turn sessions_send sessions_spawn github_identity_status github_publish agents_wait
  sessions_yield subagents session_status suggest_task dismiss_task browser screen theme dashboard terminal portal canvas
  show_widget message heartbeat_respond automations gateway plugins openclaw nodes computer mobile_ui agents_list
  get_goal create_goal update_goal progress_card ask_user skill_workshop view_image image_generate music_generate
  video_generate tts pdf`.split(/\s+/);

/** The other names by which a rule covers the tools that are judged here. */
const ALSO_CALLED: Record<string, string[]> = {
  [SPAWN_TOOL]: ["group:sessions", "group:openclaw"],
  exec: ["bash", "group:runtime"],
  process: ["group:runtime"],
};

interface Turn {
  runId?: string;
  has: string[];
  lacks: string[];
}

const turns = (cx: Cx): Map<string, Turn> => cx.shared("team.turnTools", () => new Map());
const namesIn = (list: unknown): string[] =>
  Array.isArray(list) ? list.map((name) => String(name).trim().toLowerCase()) : [];

function covers(pattern: string, tool: string): boolean {
  const glob = new RegExp(`^${pattern.split("*").map(RegExp.escape).join(".*")}$`);
  return glob.test(tool) || Boolean(ALSO_CALLED[tool]?.includes(pattern));
}

function ruleOf(table: unknown): ToolLimits {
  const { allow, alsoAllow, deny } = asRecord(table);
  return { allow: namesIn(allow).length > 0 ? [...namesIn(allow), ...namesIn(alsoAllow)] : [], deny: namesIn(deny) };
}

export function permits({ allow, deny }: ToolLimits, tool: string): boolean {
  return !deny.some((each) => covers(each, tool)) && (allow.length === 0 || allow.some((each) => covers(each, tool)));
}

/** The rules for some senders, groups or providers, at any depth. */
function narrowRulesIn(value: unknown): ToolLimits[] {
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([key, child]) => {
    if (key === "byProvider" || key === "toolsBySender") return Object.values(asRecord(child)).map(ruleOf);
    if (key === "sandbox" || key === "subagents") return [];
    return [...(key === "tools" ? [ruleOf(child)] : []), ...narrowRulesIn(child)];
  });
}

/** The rules that bind a session for certain, and those that may. */
function rulesOf(cx: Cx<"host">, scope: Scope): { certain: ToolLimits[]; possible: ToolLimits[] } {
  const { agentId, sessionKey } = scope;
  const config = cx.hostConfig();
  const agents = asRecord(valueAt(config, ["agents", "entries"]));
  const [shared, own] = [asRecord(config.tools), asRecord(valueAt(agents, [agentId, "tools"]))];
  const entry = asRecord(cx.host?.runtime.agent.session.getSessionEntry({ agentId, sessionKey }));
  const certain = [shared, own, { allow: entry.inheritedToolAllow, deny: entry.inheritedToolDeny }].map(ruleOf);
  const possible = [shared, own, valueAt(config, ["channels", scope.channel ?? ""])].flatMap(narrowRulesIn);
  if (scope.sandboxed) possible.push(...[shared, own].map((tools) => ruleOf(valueAt(tools, ["sandbox", "tools"]))));
  // Where all agents have one profile, it binds the task by itself.
  const profile = own.profile ?? shared.profile ?? "full";
  const differs = (agent: unknown): unknown =>
    valueAt(agent, ["tools", "profile"]) ?? valueAt(agent, ["tools", "alsoAllow"]);
  if (profile !== "full" && Object.values(agents).some(differs)) {
    const added = [...namesIn(own.alsoAllow ?? shared.alsoAllow), ...(profile === "minimal" ? [] : ["bundle-mcp"])];
    possible.push({ allow: [SPAWN_TOOL, ...added], deny: [] });
  }
  // One that forbids delegating does not bind a turn that delegates.
  return { certain, possible: possible.filter((rule) => permits(rule, SPAWN_TOOL)) };
}

/** Notes each turn's tools once they are final, which covers every layer of the host's policy. */
export function watchTools(cx: Cx<"bundle">, api: HostApi): void {
  api.on(
    "before_prompt_build",
    (_event, ctx) =>
      void cx.faults.containSync(() => {
        const authority = ctx.toolAuthority;
        if (!authority) return;
        const names = [...HOST_TOOLS, ...cx.bundle.family().flatMap(({ tools }) => tools.map(({ name }) => name))];
        const { has = [], lacks = [] } = Object.groupBy(names, (name) => (authority.allows(name) ? "has" : "lacks"));
        if (authority.allows("wait")) has.push("wait");
        setBounded(turns(cx), keyOf(ctx), { runId: ctx.runId, has, lacks }, REMEMBERED_TURNS);
      }),
    { requiresToolAuthority: true },
  );
}

/** What binds this turn, for its tasks. Nothing when it may not start subagents at all. */
export function toolLimitsOf(cx: Cx<"host">, scope: Scope): ToolLimits | undefined {
  const noted = turns(cx).get(scope.sessionKey);
  const { has = [], lacks = [] } = noted?.runId === scope.runId ? (noted ?? {}) : ({} as Partial<Turn>);
  const { certain, possible } = rulesOf(cx, scope);
  if (lacks.includes(SPAWN_TOOL) || !certain.every((rule) => permits(rule, SPAWN_TOOL))) return undefined;

  const rules = [...certain, ...possible];
  const allPermit = (tool: string): boolean => rules.every((rule) => permits(rule, tool));
  // Code Mode, which has `wait`, calls its script runner `exec` too. The shell's is known by its companion.
  const lacksShell =
    has.includes("wait") && (!allPermit("exec") || (lacks.includes("process") && allPermit("process")));
  // The host was not asked about other plugins' and MCP servers' tools, so for those a possible rule counts.
  const unasked = possible
    .flatMap(({ deny }) => deny)
    .filter((pattern) => !pattern.startsWith("group:") && !has.some((tool) => covers(pattern, tool)));
  const lists = rules.map(({ allow }) => allow).filter((list) => list.length > 0 && !list.includes("*"));
  const inAll = lists
    .flat()
    .filter((pattern) => lists.every((list) => list.some((each) => each === pattern || covers(each, pattern))));
  return {
    allow: lists.length > 0 ? [...new Set([SPAWN_TOOL, ...has, ...inAll])] : [],
    deny: [...new Set([...lacks, ...(lacksShell ? ["exec"] : []), ...certain.flatMap(({ deny }) => deny), ...unasked])],
  };
}

/** Stores the limits where the host keeps a subagent's, so that they bind the task's own subagents too. */
export async function imposeLimits({ runtime }: HostApi, sessionKey: string, limits: ToolLimits): Promise<void> {
  const { getSessionEntry, upsertSessionEntry } = runtime.agent.session;
  const place = { agentId: agentOf(sessionKey), sessionKey };
  const inherited = {
    inheritedToolPolicyVersion: 1 as const,
    inheritedToolAllow: limits.allow,
    inheritedToolDeny: limits.deny,
  };
  const entry = getSessionEntry(place) ?? { sessionId: crypto.randomUUID(), updatedAt: Date.now() };
  await upsertSessionEntry({ ...place, entry: { ...entry, ...inherited } });
}
