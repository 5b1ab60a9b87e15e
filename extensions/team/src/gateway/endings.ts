// Tells a result from a reply that gives up or asks back.
import type { AttemptOutcome } from "../tasks/attempts.ts";

export const HOW_TO_END =
  'If you cannot do it, begin your final reply with "FAILED:" and say why. If you need an answer first, begin it with "QUESTION:".';

/** A longer reply has something to show besides its excuse. */
const SHORT = 500;

const MARKED = /^[\s*_#]*(FAILED|QUESTION)[*_]*[:：][*_]*\s*/;
const APOLOGY = /\b(?:sorry|unfortunately|i'?m afraid|i apologi[sz]e|apologies|regrettably)\b|抱歉|对不起|遗憾/i;
const UNABLE = String.raw`(?:^|[,:—] ?|\b(?:so|but|and|afraid|sorry|unfortunately) )(?:i(?: am|'m| was| have|'ve)? (?:still |really |simply )?(?:could ?n[o']t|can ?not|can't|unable to|not (?:been )?able to|failed to)|i (?:wasn't|haven't been|won't be|will not be) able to|unable to|could ?n[o']t)`;
const UNABLE_ZH = "(?:^|[，,]|所以|因此)我?(?:目前|暂时|现在)?(?:无法|没法|没能|未能|不能|没有?办法)";
/** About the task as a whole. */
const GIVES_UP = new RegExp(
  `${UNABLE} (?:(?:do|complete|finish|perform|fulfil+|carry out|help(?: you)? with|assist with) (?:this|that|it|(?:the|your) (?:task|request|job|work))\\b|(?:proceed|continue)\\W*$)|\\bi(?: have to| must)? give up\\b|${UNABLE_ZH}(?:完成|继续|做到)|我?做不到|我放弃`,
  "i",
);
/** About one step. */
const FALLS_SHORT = new RegExp(
  `${UNABLE} |^i (?:do not|don't) have (?:the )?(?:access|permission|a tool|tools)|${UNABLE_ZH}`,
  "i",
);
/** "I could not find any bugs" is an answer. */
const IS_A_FINDING =
  /\b(?:find|see|spot|detect|reproduce|think of|fault) (?:any|a single|the (?:bug|crash|error)|it\b)|\b(?:agree|be happier)\b|复现|(?:发现|找到)任何/i;
const DELIVERS =
  /\b(?:here (?:is|are)|here's|instead|however|but (?:i|the|it|all)|so i (?!c(?:an|ould)|a?m unable|was)\w+)\b|但是?我|不过|如下|改用/i;
const ASKS_BACK =
  /^(?:(?:could|can|would) you (?:please )?(?:clarify|specify|provide|tell me|confirm|share)|(?:before i|i need to know|to (?:do this|proceed))\b|which .* (?:do you (?:mean|want)|should i)|请问)/i;

export function endingOf(text: string): AttemptOutcome {
  const [mark, word] = MARKED.exec(text) ?? [];
  if (mark) return { kind: word === "FAILED" ? "declined" : "asked", text: text.slice(mark.length).trim() };
  const plain = text.trim().replaceAll("’", "'");
  const sentences = plain.split(/(?<=[.!?])\s+|(?<=[。！？])|\n+/).filter((each) => each.trim());
  const opening = sentences.slice(0, 2).map((each) => each.slice(0, SHORT));
  const isShort = plain.length <= SHORT;
  if (isShort && /[?？]$/.test(plain) && sentences.some((each) => ASKS_BACK.test(each))) return { kind: "asked", text };
  const givesUp = [...opening, sentences.at(-1)?.slice(0, SHORT) ?? ""].some((each) => GIVES_UP.test(each));
  const fallsShort = opening.some((each) => FALLS_SHORT.test(each) && (APOLOGY.test(each) || !IS_A_FINDING.test(each)));
  const isEmptyHanded = !DELIVERS.test(plain.slice(0, 2 * SHORT).replace(/(?:sorry|apologi[sz]e),? but/i, ""));
  const opensWithIt = FALLS_SHORT.test(opening[0] ?? "") || APOLOGY.test(opening.join(" "));
  return { kind: isEmptyHanded && (givesUp || (fallsShort && isShort && opensWithIt)) ? "declined" : "done", text };
}
