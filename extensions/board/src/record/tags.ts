/** Of a longer reply, the rest is plain text. */
export const MAX_PARSED_CHARS = 200_000;
export const MAX_TAGS = 200;

export interface Tag {
  name: "plan" | "think" | "action";
  /** Its own text, without that of the tags inside it. */
  text: string;
  /** The position of the tag around it. */
  parent?: number;
}

export interface ParsedReply {
  /** In order of opening. */
  tags: Tag[];
  /** What stands outside every tag. */
  text: string;
}

const TOKEN = /<(\/?)(plan|think|thinking|action)(?:[ \t][^<>\n]{0,200})?>|`+|~{3,}/gi;
const FENCE_INDENT = /(?:^|\n)[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?$/;

/**
 * Where the code that a run of backticks or tildes opens ends. Just after the run when it opens none.
 * `unclosed` collects the fences that nothing later closes, so that the reply is searched once for each.
 */
function endOfCode(reply: string, start: number, run: string, unclosed: Set<string>): number {
  const from = start + run.length;
  const restOfLine = reply.slice(from, from + 1000).split("\n", 1)[0] as string;
  const startsLine = FENCE_INDENT.test(`${start > 24 ? "x" : ""}${reply.slice(Math.max(0, start - 24), start)}`);
  if (run.length >= 3 && (startsLine || /^\w*\s*$/.test(restOfLine)) && !restOfLine.includes("`")) {
    const closing = /\n[ \t>]*(`{3,}|~{3,})(?=[ \t]*(?:\r?\n|$|<\/))/g;
    closing.lastIndex = from;
    for (const match of unclosed.has(run) ? [] : reply.matchAll(closing))
      if (match[1]?.startsWith(run)) return match.index + match[0].length;
    unclosed.add(run);
    return startsLine ? reply.length : from;
  }
  for (const match of restOfLine.matchAll(/`+/g)) if (match[0] === run) return from + match.index + run.length;
  return from;
}

/** Finds `<plan>`, `<think>` and `<action>` outside code. An unclosed tag ends with its parent, or with the reply. */
export function parseTags(whole: string): ParsedReply {
  const reply = whole.slice(0, MAX_PARSED_CHARS);
  const parsed: ParsedReply = { tags: [], text: "" };
  const { tags } = parsed;
  const open: number[] = [];
  const unclosed = new Set<string>();
  let taken = 0;
  const takeUpTo = (end: number): void => {
    (tags[open.at(-1) ?? -1] ?? parsed).text += whole.slice(taken, end);
  };
  const token = new RegExp(TOKEN);
  for (let match = token.exec(reply); match; match = token.exec(reply)) {
    const [text, slash, word] = match;
    if (!word) {
      token.lastIndex = endOfCode(reply, match.index, text, unclosed);
      continue;
    }
    const name = word.toLowerCase().replace("thinking", "think") as Tag["name"];
    const closed = open.findLastIndex((i) => tags[i]?.name === name);
    if (slash && closed < 0 && name === "think" && tags.length === 0) {
      // Some chat templates put the opening tag in the prompt, so the reply has only the closing one.
      tags.push({ name, text: reply.slice(0, match.index) });
    } else if (slash ? closed < 0 : tags.length >= MAX_TAGS) {
      continue;
    } else {
      takeUpTo(match.index);
      if (slash) open.length = closed;
      else open.push(tags.push({ name, text: "", parent: open.at(-1) }) - 1);
    }
    taken = token.lastIndex;
  }
  takeUpTo(whole.length);
  return parsed;
}
