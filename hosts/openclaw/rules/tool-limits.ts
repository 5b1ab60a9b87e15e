// A subagent has no tool that its caller's turn lacked. The host enforces that, as it does for `sessions_spawn`.
import { LRUCache } from "lru-cache";
import { asRecord, isRecord, processWide, valueAt } from "../../../core/lib/index.ts";
import type { Scope, ToolLimits } from "../../../core/sdk.ts";
import type { HostLink } from "../types.ts";
import { covers, namesIn, permits, ruleOf } from "./tool-policy.ts";
import { HOST_TOOLS, SPAWN_TOOL } from "./tools.ts";

type ToolSet = { has: string[]; lacks: string[] };
type Authority = { fingerprint: string; allows(tool: string): boolean };

const turns = processWide("host.turnTools", () => new LRUCache<string, ToolSet>({ max: 2000 }));
const sets = processWide("host.toolSets", () => new LRUCache<string, ToolSet>({ max: 2000 }));
const turnOf = ({ sessionKey, runId }: Scope): string => `${sessionKey}\n${runId}`;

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
function rulesOf(link: HostLink, scope: Scope): { certain: ToolLimits[]; possible: ToolLimits[] } {
  const { agentId, sessionKey } = scope;
  const config = link.config();
  const agents = asRecord(valueAt(config, ["agents", "entries"]));
  const [shared, own] = [asRecord(config.tools), asRecord(valueAt(agents, [agentId, "tools"]))];
  const entry = asRecord(link.api?.runtime.agent.session.getSessionEntry({ agentId, sessionKey }));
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

/** Notes each turn's tools once they are final, which covers every layer of the host's policy, and returns them. */
export function noteTools(scope: Scope, authority: Authority, own: readonly string[]): readonly string[] {
  // The host checks the sender's rights again at each question, so it is asked once for each set of tools.
  const key = `${authority.fingerprint} ${own}`;
  const set = sets.get(key) ?? askAbout([...HOST_TOOLS, ...own], authority);
  sets.set(key, set);
  turns.set(turnOf(scope), set);
  return set.has;
}

function askAbout(names: readonly string[], authority: Authority): ToolSet {
  const { has = [], lacks = [] } = Object.groupBy(names, (name) => (authority.allows(name) ? "has" : "lacks"));
  return { has: authority.allows("wait") ? [...has, "wait"] : has, lacks };
}

export function toolLimitsOf(link: HostLink, scope: Scope): ToolLimits | undefined {
  const { has = [], lacks = [] } = turns.get(turnOf(scope)) ?? {};
  const { certain, possible } = rulesOf(link, scope);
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
