import { counted } from "../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../core/sdk.ts";
import { pruneTree } from "./focus/prune.ts";
import { linkTo, NOT_SERVED, servedUrl } from "./server/address.ts";
import { boardSettings } from "./settings.ts";
import { countsOf, findConversation } from "./tree/conversations.ts";
import { changeNow, readTree } from "./tree/writes.ts";

const SNAPSHOT_TOKENS = 500;

export async function answerChat(
  cx: Cx<"dataDir" | "db" | "host" | "sessions">,
  scope: Scope,
  args: string,
): Promise<string> {
  const say = (en: string, zh: string): string => (cx.language(scope) === "zh" ? zh : en);
  const wantsAll = args.toLowerCase() === "all";
  if (args && !wantsAll) throw new Error(`it takes "all" or nothing, not "${args}"`);
  const served = servedUrl(cx);

  // One session can hold several people's direct messages, so even its own tree is the owner's to show.
  if (!scope.isOwner) {
    const tree = await readTree(cx, scope.sessionKey);
    return served && tree && findConversation(cx.db, tree.id)?.published
      ? linkTo(cx, served, { id: tree.id, withKey: false })
      : say(
          "Only the owner can open the board of a chat that is not published.",
          "未公开的对话，只有所有者可以打开看板。",
        );
  }
  if (wantsAll) {
    if (scope.group || cx.host.keys.isThread(scope.sessionKey))
      return say(
        "That link shows every chat, so ask for it in a direct message.",
        "该链接可查看所有对话，请在私聊中获取。",
      );
    return served ? `${say("Every chat and the overview:", "全部对话与总览：")} ${linkTo(cx, served)}` : NOT_SERVED;
  }
  if (cx.sessions.holdsOtherChats(scope))
    return say(
      "This group shares its board with direct messages, so ask for it in one.",
      "本群与私聊共用一个看板，请在私聊中获取。",
    );

  const tree = await changeNow(cx, scope, (tree) => tree);
  const snapshot = (): string =>
    pruneTree(tree.outline(), { budgetTokens: SNAPSHOT_TOKENS }) ||
    say("Nothing has happened here yet.", "这里还没有任务。");
  if (tree.db !== cx.db) return `${say("An incognito chat has no page.", "无痕对话没有网页看板。")}\n\n${snapshot()}`;
  if (!served) return `${NOT_SERVED}\n\n${snapshot()}`;
  const link = `${say("This chat's board, for anyone with the link:", "本对话的看板（持链接者均可查看）：")} ${linkTo(cx, served, { id: tree.id })}`;
  return cx.settings.get(boardSettings).publicUrl ? link : `${link}\n\n${snapshot()}`;
}

export async function statusLines(cx: Cx<"dataDir" | "db" | "host" | "sessions">, scope: Scope): Promise<string[]> {
  const tree = await readTree(cx, scope.sessionKey);
  if (!tree) return [];
  const { nodes, running, bugs } = countsOf(tree.db, tree.id);
  const page = servedUrl(cx) ? `/${cx.pluginId} board opens it` : "its page is not being served";
  return [`Board: ${counted(nodes, "node")}, ${running} in progress, ${bugs} failed; ${page}.`];
}
