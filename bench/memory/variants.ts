// Harder forms of the same conversations, with the same evidence.
import { isStopWord, stemOf } from "../../core/lib/index.ts";
import type { Conversation } from "./conversations.ts";

const REPLY_TURNS = 14;
const BURIED_EVERY = 8;
const CHATTER_TURNS = 2;
const CHINESE_WORDS = 6000;
const PARTICLES = [..."的了是在我你他也就都和吧"];

type Turn = Conversation["sessions"][number]["turns"][number];
export type Variant = (conversation: Conversation, others: Conversation[]) => Conversation;

function picker(seed: number): <T>(values: readonly T[]) => T {
  let state = seed;
  return <T>(values: readonly T[]) => {
    state = (state * 48_271) % 2_147_483_647;
    return values[state % values.length] as T;
  };
}

/** Draws turns of other conversations, without their speakers' names. */
function chatter(others: Conversation[]): (turns: number) => string {
  const turns = others.flatMap(({ sessions }) => sessions.flatMap((session) => session.turns));
  const names = new RegExp(`,? ?\\b(?:${[...new Set(turns.map(({ speaker }) => speaker))].join("|")})\\b`, "g");
  const pick = picker(7);
  return (count) => Array.from({ length: count }, () => pick(turns).text.replace(names, "")).join(" ");
}

const withTurns = (conversation: Conversation, change: (turn: Turn, i: number) => Turn | Turn[]): Conversation => ({
  ...conversation,
  sessions: conversation.sessions.map((session) => ({ ...session, turns: session.turns.flatMap(change) })),
});

/** Each second turn gets a reply of about 2 KB that repeats half its words. Some turns are that long themselves. */
const longReplies: Variant = (conversation, others) => {
  const draw = chatter(others);
  return withTurns(conversation, (turn, i) => {
    const own = i % BURIED_EVERY === 2 ? { ...turn, text: `${draw(5)} ${turn.text} ${draw(5)}` } : turn;
    const echo = turn.text.split(" ").filter((_, at) => at % 4 < 2);
    return i % 2
      ? [own, { id: `reply ${turn.id}`, speaker: "assistant", text: `${echo.join(" ")} ${draw(REPLY_TURNS)}` }]
      : own;
  });
};

/** Each question comes after about fifty words of unrelated talk. */
const chatty: Variant = (conversation, others) => {
  const draw = chatter(others);
  return {
    ...conversation,
    questions: conversation.questions.map((each) => ({ ...each, question: `${draw(CHATTER_TURNS)} ${each.question}` })),
  };
};

let vocabulary: string[] | undefined;

/** Real two-character words: the pairs of GB 2312's common characters that the segmenter keeps together. */
function chineseWords(): string[] {
  const bytes = Array.from({ length: 39 * 94 }, (_, i) => [0xb0 + Math.floor(i / 94), 0xa1 + (i % 94)]).flat();
  const characters = [...new TextDecoder("gbk").decode(Uint8Array.from(bytes))];
  const [pick, words, segmenter] = [picker(11), new Set<string>(), new Intl.Segmenter("zh", { granularity: "word" })];
  while (words.size < CHINESE_WORDS)
    for (const { segment } of segmenter.segment(Array.from({ length: 300 }, () => pick(characters)).join("")))
      if (segment.length === 2 && !isStopWord(segment)) words.add(segment);
  return [...words];
}

/** A word-for-word cipher into unspaced Chinese. It tests segmenting and term counts, not the language. */
const chinese: Variant = (conversation) => {
  vocabulary ??= chineseWords();
  const [words, pick, known] = [vocabulary, picker(3), new Map<string, string>()];
  const wordFor = (word: string): string => {
    const key = isStopWord(word) ? `stop ${word}` : stemOf(word);
    if (!known.has(key))
      known.set(key, isStopWord(word) ? pick(PARTICLES) : (words[known.size % words.length] as string));
    return known.get(key) as string;
  };
  const cipher = (text: string): string =>
    text
      .toLowerCase()
      .replace(/[a-z]+/g, wordFor)
      .replace(/[ ']/g, "")
      .replaceAll("?", "？")
      .replaceAll(",", "，")
      .replaceAll(".", "。");
  return {
    ...withTurns(conversation, ({ id, speaker, text, caption = "" }) => ({
      id,
      speaker: cipher(speaker),
      text: cipher(`${text} ${caption}`),
    })),
    questions: conversation.questions.map((each) => ({ ...each, question: cipher(each.question) })),
  };
};

export const VARIANTS: Record<string, Variant> = {
  turns: (conversation) => conversation,
  "long replies": longReplies,
  "chatty questions": chatty,
  Chinese: chinese,
  "chatty Chinese": (conversation, others) => chinese(chatty(conversation, others), others),
};
