import { asRecord, asString, blake3, clip, clipLine, safeCut } from "../../../../core/lib/index.ts";
import type { HostTools } from "../../../../core/sdk.ts";
import { kindOf, labelOf, pathOf } from "../history/calls.ts";
import { actionsOf, type Entry, leadOf, startsTurn } from "../history/entries.ts";
import { hasFailed, imagesIn, type Message, wordsOf } from "../history/messages.ts";
import type { Ledger, TurnRecord } from "./ledger.ts";
import { noteRemarks } from "./remarks.ts";

const MAX_TURNS = 600;
const REQUEST_CHARS = 16_000;
/** Only the latest turns can be shown at length, so older ones are stored short. */
const LONG_TURNS = 60;
const OLD_REQUEST_CHARS = 1500;
const OUTCOME_CHARS = 1500;
const SUMMARY_CHARS = 40_000;
const FILES_PER_TURN = 12;
const TRAIL_LINES = 30;
/** The start of a request stays in the ledger longest. */
const KEPT_WHOLE_CHARS = 320;
const QUESTION_CHARS = 700;
const OPTION = /^\W{0,4}(?:option )?(?:[a-f]|\d)\W{0,2}[.):：、]/i;

export const digestOf = (prompt: string): string => blake3(prompt.trim().toWellFormed()).slice(0, 16);

/** Keeps both ends: people put what they want before a pasted log, or after it. */
export function clipMiddle(text: string, limit: number): string {
  if (text.length <= limit + 20) return text;
  const end = limit < 400 ? 0 : Math.floor(limit / 4);
  return `${text.slice(0, safeCut(text, limit - end))} […] ${text.slice(safeCut(text, text.length - end))}`.trimEnd();
}

/** What a reply offers and asks at its end, which a short answer means nothing without. */
function questionIn(reply: string): string | undefined {
  const lines = reply
    .slice(-4000)
    .split("\n")
    .filter((line) => line.trim());
  const asks = lines
    .slice(-8)
    .findLast((line, at, last) => /[?？]\W*$/.test(line) || (at === last.length - 1 && /[?？] /.test(line)));
  const options = lines.filter((line) => OPTION.test(line.trim())).slice(-6);
  if (!asks && !options.some((line) => /^\W*(?:option|[a-f]\W)/i.test(line))) return undefined;
  const kept = lines.filter((line) => line === asks || options.includes(line));
  return kept
    .map((line) =>
      clipMiddle(line.trim(), Math.max(kept.length > 1 ? 0 : 400, Math.floor(QUESTION_CHARS / kept.length))),
    )
    .join(" ");
}

export interface Speakers {
  /** Who starts the turns of this conversation when nothing else is known. */
  usual: string;
  machinePrompts: Record<string, string>;
}

export function speakerOf(message: Message, { usual, machinePrompts }: Speakers): string {
  const kind = asString(asRecord(message.provenance).kind) ?? "external_user";
  // The host stores what Chela tells a running turn as the user's message.
  if (/^\[Chela: [^\n]*\]$/.test(wordsOf(message).trim())) return "system";
  const known = machinePrompts[digestOf(wordsOf(message))];
  return known ?? (kind === "external_user" ? usual : kind === "inter_session" ? "agent" : "system");
}

function openTurn(ledger: Ledger, from: string, request: string, sender?: string): TurnRecord {
  const turn = { number: ++ledger.turnCount, from, sender, request, outcome: "", calls: 0, changed: [], read: [] };
  ledger.turns.push(turn);
  return turn;
}

/** Records entries that leave the view. A turn that is cut in parts keeps one record. */
export function recordTurns(
  ledger: Ledger,
  entries: readonly Entry[],
  speakers: Speakers,
  tools: HostTools,
  checked = (reply: string): string => reply,
): void {
  const withPath = (paths: string[], path: string): string[] => [...new Set([...paths, path])].slice(-FILES_PER_TURN);
  for (const entry of entries) {
    const lead = leadOf(entry);
    const words = wordsOf(lead).trim();
    if (lead.role === "compactionSummary") ledger.summary = clip(words, SUMMARY_CHARS);
    if (startsTurn(entry)) {
      const request = clipMiddle(words, REQUEST_CHARS) + " [image]".repeat(imagesIn(lead));
      openTurn(ledger, speakerOf(lead, speakers), request, asString(asRecord(lead.__openclaw).senderName));
      ledger.trail = [];
      if (words.length > KEPT_WHOLE_CHARS) noteRemarks(ledger, "user", words.slice(KEPT_WHOLE_CHARS));
    }
    if (lead.role !== "assistant") continue;
    const turn = ledger.turns.at(-1) ?? openTurn(ledger, "system", "");
    const outputs = actionsOf(entry, tools);
    if (words) {
      const said = checked(words);
      Object.assign(turn, { outcome: clip(said, OUTCOME_CHARS), question: questionIn(said) });
      noteRemarks(ledger, "you", said);
    }
    if (words && outputs.length > 0) ledger.trail.push(`you: ${clipLine(words, 240)}`);
    for (const { call, result } of outputs) {
      const path = pathOf(call);
      turn.calls++;
      ledger.trail.push(`${labelOf(call, 140)}${hasFailed(result) ? " (failed)" : ""}`);
      if (hasFailed(result)) continue;
      if (path && kindOf(call) === "read") turn.read = withPath(turn.read, path);
      for (const change of call.changes) turn.changed = withPath(turn.changed, change.path);
    }
  }
  ledger.trail = ledger.trail.slice(-TRAIL_LINES);
  // Machines' turns go first, so that a week of heartbeats cannot push out what a person asked.
  while (ledger.turns.length > MAX_TURNS) {
    const machine = ledger.turns.slice(0, -LONG_TURNS).findIndex((turn) => turn.from !== speakers.usual);
    ledger.turns.splice(Math.max(0, machine), 1);
  }
  for (const turn of ledger.turns.slice(0, -LONG_TURNS))
    Object.assign(turn, { request: clipMiddle(turn.request, OLD_REQUEST_CHARS), outcome: clip(turn.outcome, 200) });
}
