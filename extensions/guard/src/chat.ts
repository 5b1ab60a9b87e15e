import { literal, UsageError } from "../../../core/lib/index.ts";
import { type ChatCommand, type Cx, isOwnerAlone, type Scope } from "../../../core/sdk.ts";
import { allBudgetsOf, budgetsOf, isSpent, setLimit } from "./budget/budgets.ts";
import { limitMessage } from "./budget/meter.ts";
import { budgetInWords, liftsAll, limitSaid } from "./budget/words.ts";
import { sightingLines } from "./defence/sightings.ts";
import { allowHold, waitingHolds } from "./policy/holds.ts";
import { modeOf } from "./policy/permissions.ts";
import { onlyObserves } from "./settings.ts";
import { allRules, liftRule, mayRead, REACH_WORDS, rulesNear, termsFor, termsOf } from "./spoken/rules.ts";
import { writeState } from "./store.ts";

const LISTED_HOLDS = 20;

function requireOwner(cx: Cx<"db" | "host">, scope: Scope): void {
  const { setting } = cx.host.config.owners();
  if (!scope.isOwner)
    throw new UsageError(
      cx.speaker(scope)(
        `Only the gateway's owner can do that. Owners are listed in ${setting}.`,
        `只有网关所有者可以执行此操作。所有者列在 ${setting} 中。`,
      ),
    );
}

async function mode(cx: Cx<"db" | "host" | "journal" | "sessions">, scope: Scope, args: string): Promise<string> {
  const wanted = args.toLowerCase();
  if (wanted !== "") {
    requireOwner(cx, scope);
    if (!["auto", "plan", "default"].includes(wanted))
      throw new UsageError(`"${args}" is not a mode. Use auto, plan or default.`);
    await writeState(cx, scope.sessionKey, "mode", wanted === "default" ? undefined : wanted);
    cx.journal.record(scope, { kind: "guard.mode", action: wanted, data: { approver: scope.senderId } });
  }
  const say = cx.speaker(scope);
  return modeOf(cx, scope) === "plan"
    ? say("Mode: plan. The agent can only read.", "模式：plan。智能体只能读取。")
    : say("Mode: auto. Only risky calls are stopped.", "模式：auto。仅拦截有风险的调用。");
}

function budgetLines(cx: Cx<"db" | "host" | "sessions" | "usage">, scope: Scope): string[] {
  const budgets = scope.isOwner
    ? allBudgetsOf(cx, scope)
    : budgetsOf(cx, scope).filter(({ holder }) => holder === scope.sessionKey);
  const spent = onlyObserves(cx, scope) ? undefined : budgets.find(isSpent);
  const lines = budgets.map((each) => budgetInWords(each, cx.speaker(scope)));
  return spent ? [...lines, limitMessage(cx, scope, spent)] : lines;
}

const noBudget = (cx: Cx, scope: Scope): string =>
  cx.speaker(scope)(
    `No budget is set. /${cx.pluginId} budget 5 allows $5 a day.`,
    `尚未设置预算。发送 /${cx.pluginId} budget 5 可限制为每天 5 美元。`,
  );

async function budget(
  cx: Cx<"db" | "host" | "journal" | "sessions" | "usage">,
  scope: Scope,
  args: string,
): Promise<string> {
  if (args !== "") {
    requireOwner(cx, scope);
    const changes = liftsAll(args)
      ? allBudgetsOf(cx, scope).map(({ name }) => ({ name, amount: "off" }))
      : [limitSaid(args, cx.pluginId, cx.speaker(scope))];
    for (const { name, amount } of changes) await setLimit(cx, scope, name, amount);
  }
  return budgetLines(cx, scope).join("\n") || noBudget(cx, scope);
}

async function allow(cx: Cx<"db" | "host" | "journal" | "sessions">, scope: Scope, args: string): Promise<string> {
  requireOwner(cx, scope);
  const say = cx.speaker(scope);
  const holds = waitingHolds(cx, scope);
  if (args === "" && cx.sessions.holdsOtherChats(scope))
    return say(
      "This group shares its session with other chats, so ask for the list in a direct message.",
      "本群与其他对话共用一个会话，请在私聊中查看列表。",
    );
  if (args === "") {
    const lines = holds
      .filter(({ sessionKey }) => isOwnerAlone(scope) || cx.sessions.lineage(sessionKey).includes(scope.sessionKey))
      .slice(-LISTED_HOLDS)
      .map(
        ({ code, summary, reason, sessionKey }) => `${code}: ${literal(summary)}\n  ${sessionKey}: ${literal(reason)}`,
      );
    return lines.length > 0
      ? [
          ...lines,
          say(`Permit one with /${cx.pluginId} allow CODE.`, `发送 /${cx.pluginId} allow 代码 即可批准。`),
        ].join("\n")
      : say("Nothing is waiting.", "没有等待批准的调用。");
  }
  const hold = holds.find(({ code }) => code === args.toUpperCase());
  if (!hold) return say(`Nothing is waiting under ${literal(args)}.`, `没有代码为 ${literal(args)} 的调用在等待。`);
  await allowHold(cx, hold, scope.senderId ?? "the owner");
  cx.journal.record(scope, {
    kind: "guard.hold",
    subject: hold.code,
    action: "allowed",
    data: { approver: scope.senderId },
  });
  const { rootKey } = cx.sessions.get(hold.sessionKey);
  cx.host.gateway?.wake(
    rootKey,
    `[Chela] The owner allowed the held call ${hold.code}, once. Repeat it exactly, carry on with the task, and say how it went: ${hold.summary}`,
    hold.waiter ? JSON.parse(hold.waiter) : undefined,
  );
  const later = cx.host.keys.read(rootKey).jobId
    ? say(" The job's next run may use it too.", "该定时任务下次运行时也可使用此批准。")
    : "";
  return say(`Allowed once: ${literal(hold.summary)}.`, `已批准一次：${literal(hold.summary)}。`) + later;
}

async function rules(cx: Cx<"db" | "host" | "journal" | "sessions">, scope: Scope, args: string): Promise<string> {
  const say = cx.speaker(scope);
  const own = rulesNear(cx, scope);
  const visible = scope.isOwner
    ? [...own, ...allRules(cx, []).filter(({ code }) => !own.some((rule) => rule.code === code))]
    : own;
  if (args === "" && own.length > 0 && cx.sessions.holdsOtherChats(scope))
    return say(
      `Spoken rules in force: ${own.length}. Other chats share this session, so the owner sees them in private.`,
      `生效的口头规则：${own.length} 条。其他对话也使用此会话，所有者可在私聊中查看。`,
    );
  if (args === "") {
    const lines = (isOwnerAlone(scope) ? visible : own).map((rule) => {
      const terms = literal(isOwnerAlone(scope) ? termsOf(rule) : termsFor(cx, scope, rule));
      const words = mayRead(cx, scope, rule) && rule.text ? ` (${literal(rule.text)})` : "";
      return `${rule.code}: ${terms}, ${own.includes(rule) ? say(...REACH_WORDS[rule.reach]) : rule.sessionKey}${words}`;
    });
    return lines.length > 0
      ? [
          ...lines,
          say(`Lift one with /${cx.pluginId} rules lift CODE.`, `发送 /${cx.pluginId} rules lift 代码 即可解除。`),
        ].join("\n")
      : say("No spoken rule is in force.", "当前没有生效的口头规则。");
  }
  requireOwner(cx, scope);
  const wanted = /^lift\s+(\S+)$/i.exec(args)?.[1]?.toUpperCase();
  if (!wanted) throw new UsageError('Use "lift CODE", or "lift all" for this conversation\'s rules.');
  const lifted =
    wanted === "ALL"
      ? own.filter(({ sessionKey }) => sessionKey === scope.rootKey)
      : visible.filter(({ code }) => code === wanted);
  for (const rule of lifted) await liftRule(cx, scope, rule);
  const codes = lifted.map(({ code }) => code).join(", ");
  if (codes) return say(`Lifted: ${codes}.`, `已解除：${codes}。`);
  return wanted === "ALL"
    ? say("There are no rules to lift.", "没有可解除的规则。")
    : say("There is no such rule.", "没有这条规则。");
}

const COMMANDS = [
  {
    name: "mode",
    usage: "[auto|plan|default]",
    description: "Show or set this conversation's mode",
    zh: "查看或设置本对话的模式，plan 为只读",
    run: mode,
  },
  {
    name: "budget",
    usage: "[$5 a day|100 a month|off]",
    description: "Show the budgets, or set one",
    zh: "查看或设置预算",
    run: budget,
  },
  {
    name: "allow",
    usage: "[CODE]",
    description: "List the held calls, or permit one once",
    zh: "查看或批准等待中的调用",
    run: allow,
  },
  {
    name: "rules",
    usage: "[lift CODE|all]",
    description: "List the spoken rules, or lift one",
    zh: "查看或解除口头规则",
    run: rules,
  },
];

export function chatCommands(cx: Cx<"db" | "host" | "journal" | "sessions" | "usage">): ChatCommand[] {
  return COMMANDS.map(({ run, ...command }) => ({ ...command, run: (scope, args) => run(cx, scope, args) }));
}

export function statusLines(
  cx: Cx<"db" | "host" | "journal" | "sessions" | "usage">,
  scope: Scope,
  details: boolean,
): string[] {
  const say = cx.speaker(scope);
  const own = `/${cx.pluginId}`;
  const waiting = waitingHolds(cx, scope).filter(
    (hold) => isOwnerAlone(scope) || hold.sessionKey === scope.sessionKey,
  ).length;
  const rules = rulesNear(cx, scope).length;
  const budgets = budgetLines(cx, scope);
  const state = onlyObserves(cx, scope)
    ? say("The guard only watches, and stops nothing.", "守卫仅观察，不会拦截。")
    : modeOf(cx, scope) === "plan"
      ? say(
          `The agent can only read. ${own} mode auto ends plan mode.`,
          `智能体只能读取。发送 ${own} mode auto 可退出。`,
        )
      : details && "Guard: auto mode.";
  return [
    ...(budgets.length === 0 && scope.isOwner ? [noBudget(cx, scope)] : budgets),
    state,
    waiting > 0 &&
      say(
        `Calls waiting for the owner: ${waiting}. ${own} allow lists them.`,
        `有 ${waiting} 个调用等待批准。发送 ${own} allow 查看。`,
      ),
    rules > 0 &&
      say(
        `Spoken rules in force: ${rules}. ${own} rules lists them.`,
        `有 ${rules} 条口头规则生效。发送 ${own} rules 查看。`,
      ),
    ...sightingLines(cx, scope),
  ].filter((line) => line !== false);
}
