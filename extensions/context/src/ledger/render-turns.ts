import { clipLine } from "../../../../core/lib/index.ts";
import type { Ledger, TurnRecord } from "./ledger.ts";
import { baseName, costOf, fitting, indented, quoted, section } from "./text.ts";
import { clipMiddle } from "./turns.ts";

/** The lengths that a request passes through as room runs out. The oldest requests take each step first. */
const GENEROUS_CHARS = [16_000, 4000, 1200, 500, 320];
const SPARING_CHARS = [120, 0];
const HANDOFF_TURNS = 8;
/** A request this short may be only an answer. */
const ANSWER_CHARS = 120;

function requestLine({ number, sender, request }: TurnRecord, chars: number): string {
  if (chars === 0) return "";
  return `[${number}${sender ? ` ${clipLine(sender, 30)}` : ""}] ${indented(clipMiddle(indented(request), chars).replaceAll("\n  ", "\n"))}`;
}

/**
 * Requests keep their full length within `generousTokens`. Only past `maxTokens` does one lose its opening,
 * and then the first request, which usually sets the goal, is the last to go.
 */
export function renderRequests(turns: readonly TurnRecord[], generousTokens: number, maxTokens: number): string[] {
  const lines = turns.map((turn) => requestLine(turn, Infinity));
  let total = lines.reduce((sum, line) => sum + costOf(line), 0);
  const shorten = (at: number, chars: number, limit: number): void => {
    if (total <= limit) return;
    const [old = "", line] = [lines[at], requestLine(turns[at] as TurnRecord, chars)];
    if (line.length >= old.length) return;
    total += (line ? costOf(line) : 0) - costOf(old);
    lines[at] = line;
  };
  const last = turns.length - 1;
  for (const chars of GENEROUS_CHARS) for (let at = 0; at < last; at++) shorten(at, chars, generousTokens);
  // The latest request may be the task in hand, so it yields only to the hard limit.
  if (last >= 0) {
    for (const chars of GENEROUS_CHARS) if (costOf(lines[last] ?? "") > maxTokens / 2) shorten(last, chars, maxTokens);
    for (const chars of SPARING_CHARS) for (let at = 1; at < last; at++) shorten(at, chars, maxTokens);
    if (last > 0) for (const chars of SPARING_CHARS) shorten(0, chars, maxTokens);
    for (const chars of [...GENEROUS_CHARS, 120, 40]) shorten(last, chars, maxTokens);
  }
  const gone = lines.filter((line) => !line).length;
  return [...(gone ? [`(${gone} older requests are only in the archive)`] : []), ...lines.filter(Boolean)];
}

/** What short replies were answers to, the latest first. `next` is the request that follows the last of the turns. */
export function answerLines(turns: readonly TurnRecord[], speaker: string, next = ""): string[] {
  return turns
    .flatMap(({ question, number }, at) => {
      const answer = turns[at + 1] ?? { from: speaker, request: next };
      if (
        !question ||
        answer.from !== speaker ||
        answer.request.length > ANSWER_CHARS ||
        /^.{30,}[?？]$/s.test(answer.request)
      )
        return [];
      const reply = answer.request ? `"${clipLine(answer.request, 60)}"` : "The next message";
      return quoted(`[${number + 1}] ${reply} followed your: ${question}`);
    })
    .reverse();
}

function handoffLine(turn: TurnRecord, chars: number, speaker: string): string {
  const names = (paths: string[]): string => paths.map(baseName).join(", ");
  const onlyRead = turn.read.filter((path) => !turn.changed.includes(path)).slice(-5);
  const facts = [
    turn.from !== speaker && `started by ${turn.from}: ${clipLine(turn.request, 160)}`,
    turn.calls > 0 && `${turn.calls} calls`,
    turn.changed.length > 0 && `edited ${names(turn.changed)}`,
    onlyRead.length > 0 && `read ${names(onlyRead)}`,
    turn.outcome && `you said: ${clipLine(turn.outcome, chars)}`,
  ].filter(Boolean);
  return quoted(`[${turn.number}] ${facts.join("; ")}`);
}

function archiveLine({ number, changed, outcome }: TurnRecord): string {
  const what = changed.length > 0 ? `edited ${changed.slice(-3).map(baseName).join(", ")}` : clipLine(outcome, 60);
  return quoted(`[${number}] ${what}`);
}

/** The latest turns as a handoff layer, and those before as a shorter archive layer. Records the layers' sizes. */
export function renderLayers(ledger: Ledger, tokens: number, speaker: string, terse: boolean): string {
  const turns = ledger.turns.filter((turn) => turn.calls > 0 || turn.outcome).reverse();
  const full = turns.slice(0, terse ? 2 : HANDOFF_TURNS);
  const charsAt = (i: number): number => Math.min(i === 0 ? 900 : i < 3 ? 360 : 180, tokens);
  const handoff = fitting(
    full.map((turn, i) => handoffLine(turn, charsAt(i), speaker)),
    tokens * 0.8,
  );
  const left = tokens - costOf(handoff.join("\n"));
  const archive = fitting(turns.slice(handoff.length).map(archiveLine), left);
  ledger.layers = { handoff: handoff.length, archive: archive.length };
  return section("What you did in those turns", [...handoff, ...archive].reverse());
}
