import { counted } from "../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../core/sdk.ts";
import { linkTo, notServed, servedUrl } from "./server/address.ts";
import { boardSettings } from "./settings.ts";
import { snapshotOf } from "./snapshot.ts";
import { countsOf, findConversation } from "./tree/conversations.ts";
import { isOpen } from "./tree/node.ts";
import { openPlans } from "./tree/plan-state.ts";
import { changeNow, readTree } from "./tree/writes.ts";

export async function answerChat(
  cx: Cx<"dataDir" | "db" | "host" | "sessions">,
  scope: Scope,
  args: string,
): Promise<string> {
  const say = cx.speaker(scope);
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
    return served
      ? `${say("Every chat and the overview:", "全部对话与总览：")} ${linkTo(cx, served)}`
      : notServed(cx, say);
  }
  if (cx.sessions.holdsOtherChats(scope))
    return say(
      "This group shares its board with direct messages, so ask for it in one.",
      "本群与私聊共用一个看板，请在私聊中获取。",
    );

  const tree = await changeNow(cx, scope, (tree) => tree);
  const snapshot = (): string => snapshotOf(tree, say);
  if (tree.db !== cx.db) return `${say("An incognito chat has no page.", "无痕对话没有网页看板。")}\n\n${snapshot()}`;
  if (!served) return `${notServed(cx, say)}\n\n${snapshot()}`;
  const link = `${say("This chat's board, for anyone with the link:", "本对话的看板（持链接者均可查看）：")} ${linkTo(cx, served, { id: tree.id })}`;
  const local = say(
    "It opens on the gateway's own computer. For a phone, set board.publicUrl.",
    "该链接只能在网关所在的电脑上打开。要在手机上查看，请设置 board.publicUrl。",
  );
  return cx.settings.get(boardSettings).publicUrl ? link : `${link}\n${local}\n\n${snapshot()}`;
}

export async function statusLines(
  cx: Cx<"dataDir" | "db" | "host" | "sessions">,
  scope: Scope,
  details: boolean,
): Promise<string[]> {
  const say = cx.speaker(scope);
  const tree = await readTree(cx, scope.sessionKey);
  const steps = tree ? [...openPlans(tree, scope.sessionKey).values()].flat() : [];
  const done = steps.filter((step) => !isOpen(step)).length;
  const lines: string[] = [];
  if (steps.length > 0)
    lines.push(
      say(
        `Plan: ${done} of ${counted(steps.length, "step")} finished.`,
        `计划：共 ${steps.length} 步，已结束 ${done} 步。`,
      ),
    );
  if (!details) return lines;
  const { nodes = 0, running = 0, bugs = 0 } = tree ? countsOf(tree.db, tree.id) : {};
  const command = `/${cx.pluginId} board`;
  const page = servedUrl(cx) ? say(`${command} opens it.`, `发送 ${command} 可打开。`) : notServed(cx, say);
  const counts = say(
    `Board: ${counted(nodes, "node")}, ${running} in progress, ${bugs} failed. `,
    `看板：${nodes} 条记录，${running} 条进行中，${bugs} 条失败。`,
  );
  return [...lines, counts + page];
}
