import { DAY_MS, didYouMean, lazy, nearest, parseTime, startOf, UsageError } from "../../../core/lib/index.ts";
import { type ChatCommand, type Cx, isOwnerAlone, type Scope, type Speaker } from "../../../core/sdk.ts";

const digest = lazy(() => import("./digest/digest.ts"));
const switches = lazy(() => import("./config/switches.ts"));
const checks = lazy(() => import("./doctor/checks.ts"));
const verdict = lazy(() => import("./doctor/verdict.ts"));

type Needs = Cx<"bundle" | "host" | "sessions" | "usage">;

function periodOf(cx: Needs, words: string, say: Speaker): { title: [string, string]; since: number; until?: number } {
  const start = (period: "day" | "month", at = cx.now()): number => startOf(period, at, cx.host.config.timeZone());
  if (/^(?:|today|day|今天|今日)$/.test(words)) return { title: ["Today", "今天"], since: start("day") };
  if (/^(?:yesterday|昨天)$/.test(words))
    return { title: ["Yesterday", "昨天"], since: start("day", start("day") - 1), until: start("day") };
  if (/week|周/.test(words)) return { title: ["The last 7 days", "过去 7 天"], since: cx.now() - 7 * DAY_MS };
  if (/^(?:this )?month$|^(?:本|这个)?月$/.test(words)) return { title: ["This month", "本月"], since: start("month") };
  if (!/\d/.test(words)) {
    const meant = `/${cx.pluginId} report ${nearest(words, ["today", "yesterday", "week", "month"])}`;
    throw new UsageError(didYouMean(meant, say));
  }
  return { title: [`Since ${words}`, `${words} 以来`], since: parseTime(words, cx.now()) };
}

async function report(cx: Needs, scope: Scope, args: string): Promise<string> {
  const say = cx.speaker(scope);
  if (cx.sessions.holdsOtherChats(scope))
    throw new UsageError(
      say(
        "Other chats share this session, so the owner sees it in private.",
        "其他对话也使用此会话，所有者可在私聊中查看。",
      ),
    );
  const { title, ...period } = periodOf(cx, args.toLowerCase(), say);
  if (isOwnerAlone(scope)) return (await digest()).digestOf(cx, say(...title), period, say);
  const here = say(`${title[0]}, in this chat`, `${title[1]}（本对话）`);
  return (await digest()).digestOf(cx, here, { ...period, sessionKey: scope.sessionKey }, say);
}

async function doctor(cx: Needs, scope: Scope): Promise<string> {
  const say = cx.speaker(scope);
  if (!isOwnerAlone(scope))
    throw new UsageError(say("The owner can ask this in a direct message.", "所有者可在私聊中使用此命令。"));
  return (await verdict()).verdictOn(await (await checks()).allChecks(cx), say);
}

export function chatCommands(cx: Needs): ChatCommand[] {
  const flip = (on: boolean) => async (scope: Scope, args: string) =>
    (await switches()).switchPart(cx, scope, args, on);
  return [
    {
      name: "report",
      usage: "[today|yesterday|week|month]",
      description: "What was spent, saved, stopped and deleted",
      zh: "花费、节省、拦截和删除的情况",
      run: (scope, args) => report(cx, scope, args),
    },
    {
      name: "digest",
      usage: "[daily|weekly|off]",
      description: "Get that report unasked",
      zh: "定期收到这份报告",
      run: async (scope, args) => (await switches()).setDigest(cx, scope, args),
    },
    {
      name: "doctor",
      description: "Whether anything needs attention",
      zh: "检查是否有问题",
      run: (scope) => doctor(cx, scope),
    },
    { name: "on", usage: "PART", description: "Switch a part of Chela on", zh: "开启某个功能", run: flip(true) },
    { name: "off", usage: "PART", description: "Switch a part of Chela off", zh: "关闭某个功能", run: flip(false) },
  ];
}
