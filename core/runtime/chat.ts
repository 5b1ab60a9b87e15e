import type { ChatCommand } from "../contract/extension.ts";
import type { Scope } from "../contract/scope.ts";
import { messageOf } from "../lib/errors.ts";
import { languageOfText } from "../lib/text/language.ts";
import { didYouMean, nearest } from "../lib/text/nearest.ts";
import type { Cx } from "../services/needs.ts";

/** Other words for the commands, as people type them. */
const SYNONYMS: Record<string, string> = {
  ...{ "": "status", "?": "help", verbose: "details", "--verbose": "details", enable: "on", disable: "off" },
  ...{ 状态: "status", 详情: "details", 帮助: "help", 开启: "on", 打开: "on", 关闭: "off", 预算: "budget" },
  ...{ 报告: "report", 摘要: "digest", 检查: "doctor", 撤销: "undo", 记忆: "memory", 规则: "rules", 团队: "team" },
  ...{ 诊断: "doctor", 日报: "digest", 重做: "redo", 改动: "changes", 模式: "mode", 批准: "allow", 看板: "board" },
  ...{ 上下文: "context", 守卫: "guard", 压缩: "compress", 代码图: "codegraph" },
};
const CHINESE = Object.keys(SYNONYMS).filter((word) => languageOfText(word) === "zh");
/** Chinese puts no space after a command. */
const COMMAND = new RegExp(`^(${CHINESE.join("|")}|\\S*)\\s*(.*)$`, "s");
const plain = (word: string): string => (Object.hasOwn(SYNONYMS, word) ? SYNONYMS[word] : word.toLowerCase()) ?? "";

/** Answers `/chela ARGS`. */
export async function answerChat(cx: Cx<"bundle">, asker: Scope, args: string): Promise<string> {
  const [, word = "", words = ""] = COMMAND.exec(args.trim()) ?? [];
  const isChinese = languageOfText(word) === "zh";
  const scope = isChinese ? { ...asker, request: word } : asker;
  const say = cx.speaker(scope);
  const part = cx.bundle.installed.find(
    ({ id, chat }) => id === plain(word) || chat?.some(({ name }) => name === plain(word)),
  );
  // "memory off" is "off memory".
  const [name, rest] =
    part?.id === plain(word) && /^(?:on|off)$/.test(plain(words)) ? [plain(words), word] : [plain(word), words];
  const commands = cx.bundle.extensions.flatMap((extension) => extension.chat ?? []);
  if (name === "status" || name === "details") return status(cx, scope, name === "details");
  if (name === "help") return help(cx, scope, commands);
  const command = commands.find((candidate) => candidate.name === name);
  const own = `/${cx.pluginId}`;
  if (!command && part && !cx.bundle.extensions.includes(part))
    return say(
      `${part.id} is off. ${own} on ${part.id} switches it on.`,
      `${part.id} 已关闭。发送 ${own} on ${part.id} 可开启。`,
    );
  if (!command && part)
    return say(
      `${part.id} is on. ${own} off ${part.id} switches it off.`,
      `${part.id} 已开启。发送 ${own} off ${part.id} 可关闭。`,
    );
  if (!command) {
    const names = ["status", "details", "help", ...commands.map((each) => each.name)];
    const meant = `${own} ${nearest(name, isChinese ? ["帮助", ...CHINESE] : names)}`;
    return didYouMean(meant, say) + say(` ${own} help lists all commands.`, `发送 ${own} help 查看全部命令。`);
  }
  try {
    return await command.run(scope, name === "on" || name === "off" ? plain(rest) : rest);
  } catch (error) {
    return `${own} ${command.name}: ${messageOf(error)}`;
  }
}

function help(cx: Cx, scope: Scope, commands: readonly ChatCommand[]): string {
  const say = cx.speaker(scope);
  const lines = commands.map(
    ({ name, usage, description, zh }) =>
      `/${cx.pluginId} ${[name, usage].filter(Boolean).join(" ")}: ${say(description, zh ?? description)}`,
  );
  return [`/${cx.pluginId} [details]: ${say("How things stand in this chat", "本对话的当前情况")}`, ...lines].join(
    "\n",
  );
}

async function status(cx: Cx<"bundle">, scope: Scope, details: boolean): Promise<string> {
  const { bundle, faults, pluginId } = cx;
  const say = cx.speaker(scope);
  const off = bundle.installed.flatMap((each) => (bundle.extensions.includes(each) ? [] : each.id)).join(", ");
  const on = bundle.extensions.flatMap(({ id, inEveryPlugin }) => (inEveryPlugin ? [] : id)).join(", ");
  const plain = off
    ? say(`Chela is on, apart from ${off}.`, `Chela 已开启（${off} 除外）。`)
    : say("Chela is on.", "Chela 已开启。");
  const lines = [details ? `Chela is on: ${on || "no extensions"}.` : plain];
  for (const { id, status } of bundle.extensions)
    lines.push(...((await faults.as(id).contain(() => status?.(scope, details))) ?? []));
  if (!details)
    lines.push(say(`More: /${pluginId} report, /${pluginId} help`, `更多：/${pluginId} report、/${pluginId} help`));
  return lines.join("\n");
}
