// Limits that a user laid down in a conversation: what they are, and whom they bind.
import { estimateTokens, HOUR_MS } from "../../../../core/lib/index.ts";
import { type Cx, isOwnerAlone, type Scope } from "../../../../core/sdk.ts";
import type { EFFECTS } from "../risk/finding.ts";
import { isWithin, portable } from "../risk/paths.ts";
import { runOf } from "../runs.ts";
import { layersOf } from "../settings.ts";
import { newCode } from "../store.ts";

const MAX_RULES = 50;
/** A task has no end that a program can see, so a pause this long stands for it. */
const TASK_PAUSE_MS = 2 * HOUR_MS;

/** Narrowest first. */
export const REACHES = ["task", "chat", "project", "always"] as const;
export type Reach = (typeof REACHES)[number];
export type RuleEffect = (typeof EFFECTS)[number];

export interface RuleTerms {
  /** The user's words. */
  text: string;
  forbid?: RuleEffect[];
  /** Absolute, or patterns that start with `*`. They narrow `write` and `delete`; alone, they forbid both. */
  paths?: string[];
  tools?: string[];
  /** Ask the owner instead of refusing. */
  ask?: boolean;
  /** `unattended` is its chat with the agent's cron and heartbeat runs, as rules from data format 1 were promised. */
  reach: Reach | "unattended";
}

export interface SpokenRule extends RuleTerms {
  code: string;
  /** When it was made; for a task's rule, when the task last went on. */
  at: number;
  sessionKey: string;
  agentId: string;
  /** The folder of a project's rule. */
  project?: string;
}

export const outlivesChat = ({ reach }: RuleTerms): boolean => reach === "project" || reach === "always";

export function effectsOf({ forbid = [], paths = [] }: RuleTerms): RuleEffect[] {
  return forbid.length === 0 && paths.length > 0 ? ["write", "delete"] : forbid;
}

/** Every stored rule, and the incognito ones too when these keys reach them. */
export function allRules(cx: Cx<"db">, sessionKeys: readonly string[]): SpokenRule[] {
  const databases = new Set([cx.db, ...sessionKeys.map((sessionKey) => cx.db.for({ sessionKey }))]);
  const sql = "SELECT code, at, session_key AS sessionKey, agent_id AS agentId, rule FROM guard_rules ORDER BY at";
  return [...databases]
    .flatMap((db) => db.all<SpokenRule & { rule: string }>(sql))
    .map(({ rule, ...row }) => ({ ...row, ...JSON.parse(rule) }));
}

/** The rules that may bind a scope. A project's rule is among them anywhere, since any call can reach into it. */
export function rulesFor(cx: Cx<"db" | "sessions">, own: Scope): SpokenRule[] {
  const scopes = layersOf(cx, own).map(({ scope }) => scope);
  const keys = scopes.map(({ sessionKey }) => sessionKey);
  const binds = (rule: SpokenRule, { sessionKey, agentId, origin }: Scope): boolean =>
    rule.sessionKey === sessionKey ||
    rule.reach === "project" ||
    (rule.agentId === agentId &&
      (rule.reach === "always" || (rule.reach === "unattended" && (origin === "cron" || origin === "heartbeat"))));
  return allRules(cx, keys).filter((rule) => scopes.some((scope) => binds(rule, scope)));
}

/** Those worth naming: without the rules of projects that lie elsewhere. */
export function rulesNear(cx: Cx<"db" | "sessions">, scope: Scope): SpokenRule[] {
  const [project, workspace] = [portable(scope.project), portable(scope.workspace)];
  return rulesFor(cx, scope).filter(
    (rule) =>
      !rule.project ||
      rule.sessionKey === scope.rootKey ||
      isWithin(project, portable(rule.project)) ||
      isWithin(portable(rule.project), workspace),
  );
}

/** A rule's words, paths and commands stay with the owner and the conversation where they were said. */
export function mayRead(cx: Cx<"sessions">, scope: Scope, rule: SpokenRule): boolean {
  return cx.sessions.lineage(scope.sessionKey).includes(rule.sessionKey) || (isOwnerAlone(scope) && outlivesChat(rule));
}

export function termsFor(cx: Cx<"sessions">, scope: Scope, rule: SpokenRule): string {
  if (mayRead(cx, scope, rule)) return termsOf(rule);
  const { paths = [], tools = [] } = rule;
  return termsOf({
    ...rule,
    paths: paths.length > 0 ? ["some paths"] : [],
    tools: tools.length > 0 ? ["some tools"] : [],
  });
}

const wordsFor = (cx: Cx<"sessions">, scope: Scope, rule: SpokenRule): string | undefined =>
  rule.text && mayRead(cx, scope, rule) ? `"${rule.text.replace(/\s+/g, " ")}"` : undefined;

export function describeRule(cx: Cx<"sessions">, scope: Scope, rule: SpokenRule): string {
  return `rule ${rule.code} (${wordsFor(cx, scope, rule) ?? termsFor(cx, scope, rule)})`;
}

export function termsOf(terms: RuleTerms): string {
  const { paths = [], tools = [], ask } = terms;
  const where = paths.length > 0 ? ` in ${paths.join(", ")}` : "";
  return `${ask ? "ask before" : "no"} ${[...effectsOf(terms), ...tools].join(", ")}${where}`;
}

export const REACH_WORDS: Record<RuleTerms["reach"], readonly [en: string, zh: string]> = {
  task: ["for this task", "本次任务"],
  chat: ["in this chat", "本对话"],
  project: ["in this project", "本项目"],
  always: ["always", "始终"],
  unattended: ["in this chat, cron jobs and heartbeats", "本对话、定时任务和心跳"],
};

/** Whether `wider` stops all that `other` does. */
function covers(wider: Omit<SpokenRule, "code" | "at">, other: Omit<SpokenRule, "code" | "at">): boolean {
  const holdsAll = (all: readonly string[] = [], some: readonly string[] = []): boolean =>
    some.every((each) => all.includes(each));
  const isAsWide =
    wider.reach === "always" ||
    other.reach === "task" ||
    (wider.reach === other.reach && wider.project === other.project);
  return (
    isAsWide &&
    (!wider.ask || Boolean(other.ask)) &&
    holdsAll(effectsOf(wider), effectsOf(other)) &&
    holdsAll(wider.tools, other.tools) &&
    (!wider.paths?.length || (Boolean(other.paths?.length) && holdsAll(wider.paths, other.paths)))
  );
}

/** Returns the rule that now holds these terms, which may be an earlier one. It replaces those that it covers. */
export async function addRule(
  cx: Cx<"db" | "journal" | "sessions">,
  scope: Scope,
  terms: RuleTerms,
): Promise<SpokenRule> {
  const root = scope.rootKey === scope.sessionKey ? scope : cx.sessions.get(scope.rootKey);
  const db = cx.db.for(scope.incognito ? scope : root);
  // Otherwise a guest, or a hidden order, could halt the owner's other work.
  const mayBindOthers = root.isOwner && !scope.incognito && !runOf(cx, scope).tainted;
  const reach = outlivesChat(terms) && !mayBindOthers ? "chat" : terms.reach;
  const stored = { ...terms, reach, project: reach === "project" ? scope.project : undefined };
  const rule = { ...stored, code: newCode(), at: cx.now(), sessionKey: root.sessionKey, agentId: root.agentId };
  const earlier = allRules(cx, [scope.sessionKey]).filter(({ sessionKey }) => sessionKey === root.sessionKey);
  const same = earlier.find((each) => covers(each, rule));
  if (same) return same;
  const replaced = earlier.filter((each) => covers(rule, each));
  if (earlier.length - replaced.length >= MAX_RULES)
    throw new Error(
      `This conversation has ${MAX_RULES} rules already. The owner can lift some with /${cx.pluginId} rules.`,
    );
  const row = [rule.code, rule.at, rule.sessionKey, rule.agentId, JSON.stringify(stored)] as const;
  await db.write(
    () => {
      db.run("INSERT INTO guard_rules VALUES (?, ?, ?, ?, ?)", ...row);
      for (const { code } of replaced) db.run("DELETE FROM guard_rules WHERE code = ?", code);
    },
    { durable: true },
  );
  const data = { summary: termsOf(rule) };
  cx.journal.record(scope, { kind: "guard.rule", subject: rule.code, action: "added", data });
  return rule;
}

export async function liftRule(
  cx: Cx<"db" | "journal">,
  scope: Scope,
  { code, sessionKey }: SpokenRule,
  action: "lifted" | "ended" = "lifted",
): Promise<void> {
  for (const db of new Set([cx.db.for({ sessionKey }), cx.db.for(scope)]))
    await db.write(() => db.run("DELETE FROM guard_rules WHERE code = ?", code));
  const data = action === "lifted" ? { approver: scope.senderId } : {};
  cx.journal.record(scope, { kind: "guard.rule", subject: code, action, data });
}

const taskRules = (cx: Cx<"db">, { sessionKey }: Scope): SpokenRule[] =>
  allRules(cx, [sessionKey]).filter((rule) => rule.reach === "task" && rule.sessionKey === sessionKey);

export async function endTask(cx: Cx<"db" | "journal">, scope: Scope, before = Infinity): Promise<void> {
  for (const rule of taskRules(cx, scope)) if (rule.at < before) await liftRule(cx, scope, rule, "ended");
}

export const endPausedTask = (cx: Cx<"db" | "journal">, scope: Scope): Promise<void> =>
  endTask(cx, scope, cx.now() - TASK_PAUSE_MS);

/** After a turn. A heartbeat does not keep a task alive. */
export function noteTaskGoesOn(cx: Cx<"db">, scope: Scope): void {
  const db = cx.db.for(scope);
  for (const { code } of scope.origin === "heartbeat" ? [] : taskRules(cx, scope))
    cx.faults.writeSoon(db, () => db.run("UPDATE guard_rules SET at = ? WHERE code = ?", cx.now(), code));
}

/** Rules bind whether or not the model remembers them. The reminder saves it a refused call. */
export function remindOfRules(cx: Cx<"db" | "sessions">, scope: Scope, budgetTokens: number): string | undefined {
  const rules = rulesNear(cx, scope);
  const lines: string[] = [];
  for (const rule of rules.toReversed()) {
    const line = [termsFor(cx, scope, rule), wordsFor(cx, scope, rule)].filter(Boolean).join(": ");
    // Half a rule can mean another thing, so one that does not fit is left out whole.
    if (estimateTokens([...lines, line].join("; ")) <= budgetTokens) lines.unshift(line);
  }
  const rest = rules.length - lines.length;
  const parts = [...lines, ...(rest > 0 ? [`${rest} more, which a call that breaks one will be told of`] : [])];
  return rules.length > 0 ? `[Chela: the user's rules in force: ${parts.join("; ")}.]` : undefined;
}
