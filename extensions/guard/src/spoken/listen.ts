// Hears the owner's rules and confirmations, whether or not the model records them.
import { literal, textOf } from "../../../../core/lib/index.ts";
import { type Cx, type HostMessage, type Scope, sharedMap } from "../../../../core/sdk.ts";
import { runOf } from "../runs.ts";
import { grantsIn } from "./consent.ts";
import { locate } from "./locate.ts";
import { prohibitionsIn } from "./prohibitions.ts";
import { addRule, endPausedTask, outlivesChat, REACH_WORDS, rulesFor, type SpokenRule } from "./rules.ts";

const OFFER_CHARS = 4000;

/** By conversation: the agent's last reply. */
const offers = sharedMap<string>("guard.offers", 500);

type Needs = Cx<"db" | "journal" | "sessions">;

/** A rule that reaches beyond this chat is never made unseen, and neither is one for a file that is not there. */
export function announceRule(cx: Cx<"db">, scope: Scope, rule: SpokenRule, missing: readonly string[]): void {
  const say = cx.speaker(scope);
  const { replyLines } = runOf(cx, scope);
  const [en, zh] = REACH_WORDS[rule.reach];
  const lift = `/${cx.pluginId} rules lift ${rule.code}`;
  if (outlivesChat(rule))
    replyLines.set(
      rule.text,
      say(
        `Chela: ${literal(rule.text)} now holds ${en}, for cron jobs too. ${lift} ends it.`,
        `Chela：${literal(rule.text)} 已生效（${zh}，包括定时任务）。发送 ${lift} 可解除。`,
      ),
    );
  for (const path of missing)
    replyLines.set(
      `missing ${path}`,
      say(
        `Chela: I found no ${literal(path)}. The rule covers any file that comes to have that path; tell me if you meant another.`,
        `Chela：没有找到 ${literal(path)}。规则适用于今后出现在该路径的文件；如果指的是别的文件，请告诉我。`,
      ),
    );
}

async function bind(cx: Needs, scope: Scope, message: string): Promise<void> {
  for (const { paths: spelled, names, ...said } of prohibitionsIn(message)) {
    const named = names.map((name) => locate(scope, name)).filter(({ exists }) => exists && !scope.sandboxed);
    if (named.length < names.length) continue;
    const located = spelled.map((path) => ({ given: path, ...locate(scope, path) }));
    // In backticks may stand a function's name as well as a file's.
    const meant = located.filter(({ given, exists }) => exists || /[/\\]|\.\w{1,5}$/.test(given));
    if (meant.length === 0 && spelled.length > 0) continue;
    const paths = [...named, ...meant].flatMap((each) => each.paths);
    const rule = await addRule(cx, scope, { ...said, paths, ask: true });
    announceRule(
      cx,
      scope,
      rule,
      meant.flatMap(({ given, exists }) => (exists ? [] : given)),
    );
  }
}

/** Once for each turn of the owner's, as soon as the host has said whose it is. */
export async function listen(cx: Needs, scope: Scope): Promise<void> {
  const run = runOf(cx, scope);
  if (scope.origin !== "person" || !scope.isOwner || run.consent) return;
  const grants = grantsIn(scope.request, cx.state(offers).get(scope.sessionKey) ?? "");
  await endPausedTask(cx, scope);
  run.consent = { rules: rulesFor(cx, scope).map(({ code }) => code), grants, spent: new Set() };
  await bind(cx, scope, scope.request);
}

/** "Stop, don't delete anything" can arrive in the middle of a run. */
export function overhear(cx: Needs, scope: Scope, { role, content }: HostMessage): void {
  const run = runOf(cx, scope);
  const text = role === "user" || role === "assistant" ? textOf(content) : "";
  if (role === "assistant") {
    run.hasAnswered = true;
    if (text && scope.origin !== "heartbeat") cx.state(offers).set(scope.sessionKey, text.slice(-OFFER_CHARS));
  } else if (text && run.hasAnswered && run.consent && !text.startsWith("[Chela")) {
    run.consent.grants = [];
    // The host does not say who wrote it, and in a group that can be anyone.
    cx.faults.background(bind(cx, { ...scope, isOwner: !scope.group }, text));
  }
}

export function forgetOffer(cx: Cx, sessionKey: string): void {
  cx.state(offers).delete(sessionKey);
}
