import { counted } from "../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../core/sdk.ts";
import { type Memory, openMemory } from "./access.ts";
import type { ActionNeeds } from "./actions/action.ts";
import { cardLine, currentCard } from "./card/card.ts";
import { statementsIn } from "./card/statements.ts";
import { correctCard, correctWords } from "./graph/correct.ts";
import { erase } from "./graph/erase.ts";
import type { Criteria } from "./graph/facts.ts";
import { forget } from "./graph/forget.ts";
import { mirrorDecisions } from "./graph/mirror.ts";
import { counts } from "./graph/upkeep.ts";
import { lineOf } from "./graph/views.ts";
import { search } from "./search/search.ts";
import { describeSwitches, isOn } from "./settings.ts";
import { IN_LIST, list, spaceIds } from "./store/entities.ts";
import { type Item, itemsById } from "./store/items.ts";

const SHOWN = 10;
const CLOSEST = 3;
const MAX_CHARS = 500;
const VERBS: Record<string, string> = { 搜索: "search", 更正: "correct", 忘记: "forget", 抹除: "erase" };

const MARKS: Record<string, string> = {
  "user said: ": "你说过：",
  "assistant said: ": "助手说过：",
  "Decision: ": "决定：",
  earlier: "较早",
  superseded: "已被取代",
  deleted: "已删除",
  "possibly outdated": "可能已过时",
};
/** Reasons are stored in English. */
const REASONS: [RegExp, string][] = [
  [/^the request names (.*)/, "请求中提到了 $1"],
  [/^it shares (.*) with the request/, "与请求都含有 $1"],
  [/^it is new on.*/, "名片上的新内容"],
  [/^it replaces.*/, "它取代了请求涉及的内容"],
  [/^it disagrees.*/, "与已记住的内容不一致"],
];
const inChinese = (why: string): string =>
  REASONS.reduce((text, [english, chinese]) => text.replace(english, chinese), why);

interface Chat {
  cx: ActionNeeds;
  memory: Memory;
  say(en: string, zh: string): string;
}

export function statusLines(cx: Cx<"db" | "host" | "sessions">, scope: Scope, details: boolean): string[] {
  if (!details) return [];
  const { facts, observations, decisions, said } = counts(openMemory(cx, scope));
  return [
    `Memory: ${counted(facts, "fact")}, ${counted(observations, "observation")}, ${counted(decisions, "decision")}, ${counted(said, "message")}; ${describeSwitches(cx, scope)}.`,
  ];
}

function entry({ say }: Chat, line: string, { id }: Item): string {
  const chinese = line.replace(
    /^user said: |^assistant said: |^Decision: |(?<=, )(?:earlier|superseded|deleted|possibly outdated)(?=[a-z, ]*\)$)/g,
    (mark) => MARKS[mark] ?? mark,
  );
  return `- ${say(line.replace(/^user said/, "You said"), chinese)} #${id}`;
}

function listed(chat: Chat, items: Item[]): string[] {
  const { say } = chat;
  const more = items.length - SHOWN;
  return [
    ...items.slice(0, SHOWN).map((item) => entry(chat, lineOf(item), item)),
    ...(more > 0 ? [say(`and ${more} more`, `另有 ${more} 条`)] : []),
  ];
}

function usage({ cx, say }: Chat): string {
  const command = `/${cx.pluginId} memory`;
  return say(
    `${command} search WORDS · correct OLD -> NEW · forget WORDS · erase WORDS (for good)`,
    `${command} search 关键词 · correct 旧 -> 新 · forget 关键词 · erase 关键词（彻底删除）`,
  );
}

/** The card, and what this conversation was offered and why, as far as the sender may read it. */
function overview(chat: Chat): string[] {
  const { cx, memory, say } = chat;
  const { db, readable, scope } = memory;
  const card = currentCard(memory).map((item) => entry(chat, cardLine(memory, item), item));
  const sql = `SELECT item, why FROM memory_recalled r JOIN memory_items i ON i.id = item
    WHERE session_key = ? AND space ${IN_LIST} AND status IN ('active', 'superseded') ORDER BY r.at DESC LIMIT ?`;
  const rows = db.all<{ item: number; why: string }>(sql, scope.sessionKey, list(spaceIds(db, readable)), SHOWN);
  const recalled = rows.flatMap(({ item: id, why }) =>
    itemsById(db, [id]).map(
      (item) => `${entry(chat, lineOf(item), item)}\n  ${say(`Why: ${why}.`, `原因：${inChinese(why)}。`)}`,
    ),
  );
  return [
    card.length > 0 ? say("Your card:", "你的名片：") : say("Your card is empty.", "你的名片还是空的。"),
    ...card,
    ...(isOn(cx, scope, "recall")
      ? []
      : [say("Recall is off, so the agent is not shown it.", "回忆已关闭，助手看不到名片。")]),
    recalled.length > 0
      ? say("Recalled in this chat, newest first:", "本次对话中想起的内容（从新到旧）：")
      : say("Nothing has been recalled in this chat.", "本次对话中还没有想起任何内容。"),
    ...recalled,
    usage(chat),
  ];
}

const nothing = ({ say }: Chat, words: string): string[] => [
  say(`Nothing is remembered about "${words}".`, `没有关于“${words}”的记忆。`),
];

/** People rarely repeat their own words, and "nothing is remembered" would be false comfort. */
async function nothingRemoved(chat: Chat, words: string): Promise<string[]> {
  const near = words.startsWith("#") ? [] : await search(chat.cx, chat.memory, words, CLOSEST);
  if (near.length === 0) return nothing(chat, words);
  const heading = chat.say(
    "Nothing was removed: nothing that you may change has all of these words. Name one of these by its #number, or use fewer words:",
    "没有删除任何内容：你能修改的记忆中没有包含全部这些词的。请用 #编号 指定下面的一条，或减少关键词：",
  );
  return [
    heading,
    ...listed(
      chat,
      near.map(({ item }) => item),
    ),
  ];
}

const criteriaOf = (words: string): Criteria[] => [
  /^#\d{1,15}$/.test(words) ? { id: Number(words.slice(1)) } : { words },
];

const COMMANDS: Record<string, (chat: Chat, words: string) => Promise<string[]>> = {
  async search(chat, words) {
    const items = (await search(chat.cx, chat.memory, words, SHOWN)).map(({ item }) => item);
    return items.length > 0 ? listed(chat, items) : nothing(chat, words);
  },

  async forget(chat, words) {
    const items = await forget(chat.cx, chat.memory, criteriaOf(words));
    if (items.length === 0) return nothingRemoved(chat, words);
    const files = [...new Set(items.flatMap(({ source }) => source ?? []))].join(", ");
    return [
      chat.say("Forgotten:", "已忘记："),
      ...listed(chat, items),
      ...(files
        ? [chat.say(`Still written in ${files}: remove it there too.`, `${files} 中仍有记录，请一并删除。`)]
        : []),
      chat.say(
        "A chat where it was said still shows it to the agent until /new.",
        "说过这件事的对话在 /new 之前仍然看得到它。",
      ),
    ];
  },

  async erase(chat, words) {
    const { deleted, warnings } = await erase(chat.cx, chat.memory, criteriaOf(words));
    if (deleted + warnings.length === 0) return nothingRemoved(chat, words);
    return [
      chat.say(`Erased ${counted(deleted, "item")}.`, `已彻底删除 ${deleted} 条。`),
      ...warnings.map((each) => `- ${each}`),
    ];
  },

  async correct(chat, words) {
    const { cx, memory, say } = chat;
    const arrow = /\s*(?:[-=–—]+>|→|改为|改成)\s*/;
    const isSentence = statementsIn(words).length > 0 || words.split(" ").length > 5;
    const [wrong = "", right, ...rest] = words.split(arrow.test(words) || isSentence ? arrow : / to /);
    if (!wrong || right === "" || rest.length > 0 || (!right && /^[\w#]+$/.test(wrong))) return [usage(chat)];
    const { old, now } = await (right ? correctWords(memory, wrong, right) : correctCard(memory, wrong));
    if (now.length === 0) return nothing(chat, wrong);
    if (!memory.scope.incognito) mirrorDecisions(cx, memory.scope.agentId);
    const before = old.length > 0 ? [say("In place of:", "原来是："), ...listed(chat, old)] : [];
    return [say("Now remembered:", "现在记住的是："), ...listed(chat, now), ...before];
  },
};

/** Answers `/chela memory …`, within the memory of whoever reads the answer. */
export async function memoryCommand(cx: ActionNeeds, scope: Scope, args: string): Promise<string> {
  const isChinese =
    cx.language(/\p{sc=Han}/u.test(args) ? { ...scope, request: args.replace(/^\w+/, "") } : scope) === "zh";
  // A command is no part of the turn that may be running.
  const memory = openMemory(cx, { ...scope, runId: undefined });
  const chat: Chat = { cx, memory, say: (en, zh) => (isChinese ? zh : en) };
  const [, verb = "", rest = ""] = /^(搜索|更正|忘记|抹除|\S*)\s*(.*)$/s.exec(args.trim()) ?? [];
  if (verb === "") return overview(chat).join("\n");
  const name = VERBS[verb] ?? verb.toLowerCase();
  const words = rest.replace(/^["“'‘「]([^"“”]*)["”'’」]$/, "$1").trim();
  if (words.length > MAX_CHARS) return chat.say(`Use at most ${MAX_CHARS} characters.`, `最多 ${MAX_CHARS} 个字符。`);
  const command = Object.hasOwn(COMMANDS, name) && words ? COMMANDS[name] : undefined;
  return command ? (await command(chat, words)).join("\n") : usage(chat);
}
