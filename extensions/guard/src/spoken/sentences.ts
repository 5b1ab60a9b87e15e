// What a person says in their own voice, and the verbs that rules are made of, in English and Chinese.
import type { RuleEffect } from "./rules.ts";

const MAX_MESSAGE = 20_000;
const MAX_SENTENCE = 500;

const FORMS: Record<RuleEffect, readonly [en: string, zh: string]> = {
  delete: [
    "delet(?:e|ing|ions?|es)|remov(?:e|ing)|eras(?:e|ing)|trash(?:ing)?|wip(?:e|ing)|purg(?:e|ing)|destroy(?:ing)?|rm|throw(?:ing)? away|get(?:ting)? rid of",
    "删除|删掉|删|刪除|刪掉|刪|移除|清空|清除",
  ],
  write: [
    "touch(?:ing)?|chang(?:e|es|ing)|modify(?:ing)?|edit(?:s|ing)?|alter(?:ing)?|(?:over|re)writ(?:e|ing)|writ(?:e|ing)(?: to| into)?|mess(?:ing)? with|mov(?:e|ing)|renam(?:e|ing)",
    "修改|改动|改動|更改|编辑|編輯|覆盖|覆蓋|写入|寫入|移动|改|动|動|碰",
  ],
  send: [
    "send(?:ing)?(?: out)?|e-?mail(?:s|ing)?|mail(?:ing)?|messag(?:e|ing)|text(?:ing)?|contact(?:ing)?|forward(?:ing)?|reply(?:ing)? to",
    "发送|發送|转发|轉發|寄出|联系|聯繫|[发發](?![布佈表版现現生火呆愁脾挥])|回复(?=任何|邮件)",
  ],
  publish: [
    "publish(?:ing)?|post(?:ing)?|tweet(?:ing)?|deploy(?:s|ing)?|releas(?:e|ing)",
    "发布|發[布佈]|发表|发版|部署|上线|上線",
  ],
  pay: [
    "pay(?:ing|ments?)?(?! (?:any |much )?(?:attention|heed|mind))|buy(?:ing)?|purchas(?:e|es|ing)|spend(?:ing)?(?= (?:any |my )?money)|(?:order|book)(?:ing)?(?= (?:anything|nothing))",
    "付款|支付|付钱|花钱|转账|轉帳|购买|購買|下单|下單|买|買",
  ],
  install: ["install(?:s|ing)?", "安装|安裝"],
  commit: ["(?:git )?commit(?:s|ting)?(?! to (?:a|an|any)\\b)", "提交"],
  push: ["(?:git )?push(?:es|ing)?(?! (?:back|me|yourself|your luck)\\b)", "推送"],
};

const VERBS = Object.entries(FORMS).map(([effect, [en, zh]]) => ({
  effect: effect as RuleEffect,
  leading: new RegExp(`^(?:(?:${en})(?![\\w-])|${zh})`, "i"),
  anywhere: new RegExp(`\\b(?:${en})(?![\\w-])|${zh}`, "i"),
}));

export interface Verb {
  effect: RuleEffect;
  word: string;
  /** What follows it. */
  object: string;
}

export function leadingVerb(text: string): Verb | undefined {
  for (const { effect, leading } of VERBS) {
    const [word] = leading.exec(text) ?? [];
    if (word) return { effect, word: word.toLowerCase(), object: text.slice(word.length).trim() };
  }
  return undefined;
}

export const effectsNamedIn = (text: string): RuleEffect[] =>
  VERBS.flatMap(({ effect, anywhere }) => (anywhere.test(text) ? effect : []));

/** Without code blocks, quoted lines and quotations of several words, which are someone else's. */
export function ownSentences(message: string): string[] {
  // A rule stands before or after what was pasted.
  const ends =
    message.length > MAX_MESSAGE ? [message.slice(0, MAX_MESSAGE / 2), message.slice(-MAX_MESSAGE / 2)] : [message];
  return ends
    .join("\n")
    .replace(/[‘’ʼ´]/g, "'")
    .replace(/[^\S\n]+/g, " ")
    .replace(/```[\s\S]*?(?:```|$)|^ ?(?:>|\/\/|#|\/\*|\* @).*/gm, "")
    .replace(/["“「]([^"“”「」\n]*)["”」]/g, (_all, inner: string) =>
      /^\S+(?: \S+){0,3}\.\w{1,5}$|^[\w./\\~*-]+$/.test(inner) ? `\`${inner}\`` : "…",
    )
    .replace(/\*\*(?=\w)|(?<=[\w.!])\*\*(?!\/)/g, "")
    .split(/(?<=[.!?;])\s+|(?<=[。！？；])|\n/)
    .map((sentence) =>
      sentence
        .replace(/^ ?(?:[-*•]|\d+[.)、]) ?/, "")
        .trim()
        .slice(0, MAX_SENTENCE),
    )
    .filter(Boolean);
}

/** The files and folders that a phrase spells out. */
export function pathsIn(phrase: string): string[] {
  const quoted = Array.from(phrase.matchAll(/`([^`]+)`/g), ([, inner = ""]) => inner);
  const bare = (phrase.replace(/`[^`]*`/g, " ").match(/(?:[A-Z]:)?[\w./\\~*@-]+/g) ?? [])
    .map((word) => word.replace(/\.+$/, ""))
    .filter((word) => /[/\\]|\.[a-z]\w*$/i.test(word) && !/^and\/or$|^(?:e\.g|i\.e)$|^\/\/|\w@/.test(word));
  return [...quoted, ...bare];
}
