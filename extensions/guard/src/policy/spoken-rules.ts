import type { App } from "../../../../core/runtime/runtime.ts";
import type { Scope } from "../../../../core/contract/scope.ts";
import { clipLine } from "../../../../core/lib/text/clip.ts";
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
export function allRules(app: App, sessionKeys: readonly string[]): SpokenRule[] {
  const databases = new Set([app.db, ...sessionKeys.map((sessionKey) => app.databaseFor({ sessionKey }))]);
  const sql = "SELECT code, session_key AS sessionKey, agent_id AS agentId, rule FROM guard_rules ORDER BY at";
  return [...databases]
    .flatMap((db) => db.all<SpokenRule & { rule: string }>(sql))
    .map(({ rule, ...row }) => ({ ...row, ...JSON.parse(rule) }));
}

/** A rule binds its conversation, that conversation's subagents, and the agent's cron and heartbeat runs. */
export function rulesFor(app: App, own: Scope): SpokenRule[] {
  const scopes = layersOf(app, own).map(({ scope }) => scope);
  const keys = scopes.map(({ sessionKey }) => sessionKey);
  const unattended = scopes
    .filter(({ origin }) => origin === "cron" || origin === "heartbeat")
    .map(({ agentId }) => agentId);
  return allRules(app, keys).filter((rule) => keys.includes(rule.sessionKey) || unattended.includes(rule.agentId));
}

function isOwn(app: App, scope: Scope, rule: SpokenRule): boolean {
  return app.sessions.lineage(scope.sessionKey).includes(rule.sessionKey);
}

/** A heartbeat can run in anyone's chat, so the paths and commands of another conversation's rule are left out. */
function termsFor(app: App, scope: Scope, rule: SpokenRule): string {
  if (isOwn(app, scope, rule)) return termsOf(rule);
  const { paths = [], tools = [] } = rule;
  return termsOf({
    ...rule,
    paths: paths.length > 0 ? ["some paths"] : [],
    tools: tools.length > 0 ? ["some tools"] : [],
  });
}

/** A rule's words stay in the conversation where they were said. */
export function describeRule(app: App, scope: Scope, rule: SpokenRule): string {
  return `rule ${rule.code} (${isOwn(app, scope, rule) ? `"${clipLine(rule.text, 120)}"` : termsFor(app, scope, rule)})`;
}

export function termsOf({ forbid = [], paths = [], tools = [], ask }: RuleTerms): string {
  const effects = forbid.length === 0 && paths.length > 0 ? ["write", "delete"] : forbid;
  return `${ask ? "ask before" : "no"} ${[...effects, ...tools].join(", ")}${paths.length > 0 ? ` in ${paths.join(", ")}` : ""}`;
}

export async function addRule(app: App, scope: Scope, terms: RuleTerms): Promise<string> {
  const owner = app.sessions.get(scope.rootKey);
  const db = app.databaseFor(scope.incognito ? scope : owner);
  const earlier = allRules(app, [scope.sessionKey]).filter((rule) => rule.sessionKey === owner.sessionKey);
  const same = earlier.find((rule) => termsOf(rule) === termsOf(terms));
  if (same) return same.code;
  if (earlier.length >= MAX_RULES)
    throw new Error(
      `This conversation has ${MAX_RULES} rules already. The owner can lift some with /${app.pluginId} rules.`,
    );
  const code = newCode();
  await db.write(
    () =>
      db.run(
        "INSERT INTO guard_rules VALUES (?, ?, ?, ?, ?)",
        code,
        app.now(),
        owner.sessionKey,
        owner.agentId,
        JSON.stringify(terms),
      ),
    { durable: true },
  );
  app.journal.record(scope, { kind: "guard.rule", subject: code, action: "added", data: { summary: termsOf(terms) } });
  return code;
}

export async function liftRule(app: App, scope: Scope, { code, sessionKey }: SpokenRule): Promise<void> {
  for (const db of new Set([app.databaseFor({ sessionKey }), app.databaseFor(scope)]))
    await db.write(() => db.run("DELETE FROM guard_rules WHERE code = ?", code));
  app.journal.record(scope, {
    kind: "guard.rule",
    subject: code,
    action: "lifted",
    data: { approver: scope.senderId },
  });
}

/** Rules bind whether or not the model remembers them. The reminder saves it a refused call. */
export function remindOfRules(app: App, scope: Scope): string | undefined {
  const rules = rulesFor(app, scope).slice(-REMINDED_RULES);
  return rules.length > 0
    ? `[Chela: in force: ${rules.map((rule) => clipLine(termsFor(app, scope, rule), 80)).join("; ")}.]`
    : undefined;
}
