import { nearest, UsageError } from "../../../core/lib/index.ts";
import type { Cx, Scope, Selection, Speaker } from "../../../core/sdk.ts";
import { actions, isId } from "./actions.ts";
import { teamOf } from "./gateway/team-of.ts";
import { listTasks } from "./tasks/control.ts";
import { hasEnded } from "./tasks/records.ts";
import { isCalled } from "./tasks/steering.ts";
import { describeTask, viewsOf } from "./views.ts";

const SHOWN = 3;

type Needs = Cx<"db" | "host" | "journal" | "redis" | "sessions">;

/** In "tell the writer it must be short", the first word may name a task or begin the message. */
async function addressee(cx: Needs, scope: Scope, words: string): Promise<{ target: string; message: string }> {
  const [, target = "", message = ""] = /^(?:the\s+)?([^\s:,：，]+)[\s:,：，]*(.*)$/is.exec(words) ?? [];
  const isName = isId(target) || (await listTasks(teamOf(cx), scope.rootKey)).some((task) => isCalled(task, target));
  return isName ? { target, message } : { target: "", message: words };
}

export async function answerChat(cx: Needs, scope: Scope, args: string): Promise<string> {
  const say = cx.speaker(scope);
  const [, word = "status", rest = ""] = /^(\S+)\s*(.*)$/s.exec(args.trim()) ?? [];
  const name = word.toLowerCase() as keyof typeof actions;
  if (!Object.hasOwn(actions, name)) {
    const meant = `/${cx.pluginId} team ${nearest(name, Object.keys(actions))}`;
    throw new UsageError(say(`Did you mean ${meant}?`, `你是想用 ${meant} 吗？`));
  }
  if (name !== "status" && name !== "trace" && !scope.isOwner)
    throw new UsageError(say("Only the owner can do that.", "只有所有者可以执行此操作。"));
  const asked = name === "tell" ? await addressee(cx, scope, rest) : { target: rest.replace(/^the\s+/i, "") };
  if (cx.sessions.holdsOtherChats(scope) && !(isId(asked.target) && scope.isOwner))
    return say(
      "Other chats share this session, so the owner sees its tasks in private.",
      "其他对话也使用此会话，所有者可在私聊中查看任务。",
    );
  // A list shows this chat's work even to the owner, since others may read along.
  return (await actions[name](cx, { ...asked, rootKey: scope.rootKey, anyId: scope.isOwner, inChat: true, say })).text;
}

export async function statusLines(cx: Needs, scope: Scope): Promise<string[]> {
  const open = (await listTasks(teamOf(cx), scope.rootKey)).filter((task) => !hasEnded(task));
  const asking = open.filter(({ state }) => state === "asking").length;
  const [en, zh] = asking > 0 ? [`, ${asking} in need of an answer`, `，${asking} 个需要回答`] : ["", ""];
  const command = `/${cx.pluginId} team`;
  const line = cx.speaker(scope)(
    `Team tasks under way: ${open.length}${en}. ${command} shows them.`,
    `进行中的团队任务：${open.length} 个${zh}。发送 ${command} 查看。`,
  );
  return open.length > 0 ? [line] : [];
}

export async function failedLines(
  cx: Needs,
  { since = 0, until = Infinity, sessionKey }: Selection,
  say: Speaker,
): Promise<string[]> {
  const all = await listTasks(teamOf(cx), sessionKey);
  const shown = all.filter(({ state, at }) => state === "asking" || (state === "failed" && at >= since && at < until));
  const lines = viewsOf(shown.slice(0, SHOWN), all, cx.now()).map((view) => `- ${describeTask(view, say, false)}`);
  return shown.length > 0
    ? [
        say(
          `Team tasks that failed or need an answer: ${shown.length}`,
          `失败或等待回答的团队任务：${shown.length} 个`,
        ),
        ...lines,
      ]
    : [];
}
