import { clipLine } from "../../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../../core/sdk.ts";
import type { EFFECTS } from "../risk/finding.ts";
import { layersOf } from "../settings.ts";
import { newCode } from "../store.ts";

const MAX_RULES = 50;
const REMINDED_RULES = 3;

export interface RuleTerms {
  /** The user's words. */
  text: string;
  forbid?: (typeof EFFECTS)[number][];
  /** Absolute. They narrow `write` and `delete`; alone, they forbid both. */
  paths?: string[];
  tools?: string[];
  /** Ask the owner instead of refusing. */
  ask?: boolean;
}

export interface SpokenRule extends RuleTerms {
  code: string;
  sessionKey: string;
  agentId: string;
}

/** Every stored rule, and the incognito ones too when these keys reach them. */
export function allRules(cx: Cx<"db">, sessionKeys: readonly string[]): SpokenRule[] {
  const databases = new Set([cx.db, ...sessionKeys.map((sessionKey) => cx.db.for({ sessionKey }))]);
  const sql = "SELECT code, session_key AS sessionKey, agent_id AS agentId, rule FROM guard_rules ORDER BY at";
  return [...databases]
    .flatMap((db) => db.all<SpokenRule & { rule: string }>(sql))
    .map(({ rule, ...row }) => ({ ...row, ...JSON.parse(rule) }));
}

/** A rule binds its conversation, that conversation's subagents, and the agent's cron and heartbeat runs. */
export function rulesFor(cx: Cx<"db" | "sessions">, own: Scope): SpokenRule[] {
  const scopes = layersOf(cx, own).map(({ scope }) => scope);
  const keys = scopes.map(({ sessionKey }) => sessionKey);
  const unattended = scopes
    .filter(({ origin }) => origin === "cron" || origin === "heartbeat")
    .map(({ agentId }) => agentId);
  return allRules(cx, keys).filter((rule) => keys.includes(rule.sessionKey) || unattended.includes(rule.agentId));
}

function isOwn(cx: Cx<"sessions">, scope: Scope, rule: SpokenRule): boolean {
  return cx.sessions.lineage(scope.sessionKey).includes(rule.sessionKey);
}

/** A heartbeat can run in anyone's chat, so the paths and commands of another conversation's rule are left out. */
function termsFor(cx: Cx<"sessions">, scope: Scope, rule: SpokenRule): string {
  if (isOwn(cx, scope, rule)) return termsOf(rule);
  const { paths = [], tools = [] } = rule;
  return termsOf({
    ...rule,
    paths: paths.length > 0 ? ["some paths"] : [],
    tools: tools.length > 0 ? ["some tools"] : [],
  });
}

/** A rule's words stay in the conversation where they were said. */
export function describeRule(cx: Cx<"sessions">, scope: Scope, rule: SpokenRule): string {
  return `rule ${rule.code} (${isOwn(cx, scope, rule) ? `"${clipLine(rule.text, 120)}"` : termsFor(cx, scope, rule)})`;
}

export function termsOf({ forbid = [], paths = [], tools = [], ask }: RuleTerms): string {
  const effects = forbid.length === 0 && paths.length > 0 ? ["write", "delete"] : forbid;
  return `${ask ? "ask before" : "no"} ${[...effects, ...tools].join(", ")}${paths.length > 0 ? ` in ${paths.join(", ")}` : ""}`;
}

export async function addRule(cx: Cx<"db" | "journal" | "sessions">, scope: Scope, terms: RuleTerms): Promise<string> {
  const owner = cx.sessions.get(scope.rootKey);
  const db = cx.db.for(scope.incognito ? scope : owner);
  const earlier = allRules(cx, [scope.sessionKey]).filter((rule) => rule.sessionKey === owner.sessionKey);
  const same = earlier.find((rule) => termsOf(rule) === termsOf(terms));
  if (same) return same.code;
  if (earlier.length >= MAX_RULES)
    throw new Error(
      `This conversation has ${MAX_RULES} rules already. The owner can lift some with /${cx.pluginId} rules.`,
    );
  const code = newCode();
  await db.write(
    () =>
      db.run(
        "INSERT INTO guard_rules VALUES (?, ?, ?, ?, ?)",
        code,
        cx.now(),
        owner.sessionKey,
        owner.agentId,
        JSON.stringify(terms),
      ),
    { durable: true },
  );
  cx.journal.record(scope, { kind: "guard.rule", subject: code, action: "added", data: { summary: termsOf(terms) } });
  return code;
}

export async function liftRule(
  cx: Cx<"db" | "journal">,
  scope: Scope,
  { code, sessionKey }: SpokenRule,
): Promise<void> {
  for (const db of new Set([cx.db.for({ sessionKey }), cx.db.for(scope)]))
    await db.write(() => db.run("DELETE FROM guard_rules WHERE code = ?", code));
  cx.journal.record(scope, {
    kind: "guard.rule",
    subject: code,
    action: "lifted",
    data: { approver: scope.senderId },
  });
}

/** Rules bind whether or not the model remembers them. The reminder saves it a refused call. */
export function remindOfRules(cx: Cx<"db" | "sessions">, scope: Scope): string | undefined {
  const rules = rulesFor(cx, scope).slice(-REMINDED_RULES);
  return rules.length > 0
    ? `[Chela: in force: ${rules.map((rule) => clipLine(termsFor(cx, scope, rule), 80)).join("; ")}.]`
    : undefined;
}
