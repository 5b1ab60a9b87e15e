// The calls inside a Code Mode script. The host keeps them out of the history, so they are noted as they run.
import { asRecord, clip, redactSource, textOf } from "../../../../core/lib/index.ts";
import type { CallOutcome, HostTools, ToolCall } from "../../../../core/sdk.ts";
import { type Entry, endingIn, leadOf, type Output, outputsOf } from "./entries.ts";
import { hasFailed, wordsOf } from "./messages.ts";
import type { Session } from "./session.ts";

const MAX_WAITING = 1000;
/** A script may read a whole tree, and the ledger shows the lines of only the latest files. */
const WAITING_WITH_TEXT = 40;
const TEXT_CHARS = 12_000;
const VERDICT_CHARS = 600;
const ARGUMENT_CHARS = 64_000;
const SAMPLE_CHARS = 100;

export function noteNested(session: Session, call: ToolCall, { result, error }: CallOutcome): void {
  const { content, details } = asRecord(result);
  const isError = error !== undefined;
  const failed = hasFailed({ role: "toolResult", isError, details });
  const whole = textOf(content) || (error ?? "");
  // A failure's cause is at either end of its output.
  const ends =
    failed && whole.length > TEXT_CHARS ? `${clip(whole, TEXT_CHARS / 2)}\n${whole.slice(-TEXT_CHARS / 2)}` : whole;
  const kept = { read: clip(whole, TEXT_CHARS), plan: clip(whole, TEXT_CHARS), shell: whole.slice(-VERDICT_CHARS) };
  const text = failed ? ends : (kept[(call.kind === "process" ? "shell" : call.kind) as keyof typeof kept] ?? "");
  // The host masks what it stores, and has not seen these.
  const args = JSON.parse(JSON.stringify(call.params), (_key, value) =>
    typeof value === "string" ? redactSource(clip(value, ARGUMENT_CHARS)) : value,
  );
  const { id, tool: name, parentId = "", startedAt } = call;
  const waiting = [
    ...(session.waiting ?? []),
    { id, name, args, failed, text: redactSource(text), details: endingIn(details), parentId, startedAt },
  ];
  const old = waiting.at(-WAITING_WITH_TEXT - 1);
  if (old && !old.failed) old.text = "";
  session.waiting = waiting.slice(-MAX_WAITING);
}

/** The host rewrites ids for each provider: it drops their punctuation, and may cut them short. */
function isSameId(recorded: string, live: string): boolean {
  const [one = "", other = ""] = [recorded, live].map((id) => id.replace(/[^a-z0-9]/gi, ""));
  return one.startsWith(other) || other.startsWith(one);
}

/** Whether a script's answer holds a text, as it is or as JSON. */
function hands({ result }: Output, text: string): boolean {
  const answer = wordsOf(result);
  const samples = [0, text.length >> 1].map((from) => text.slice(from, from + SAMPLE_CHARS));
  return samples.every((sample) => answer.includes(sample) || answer.includes(JSON.stringify(sample).slice(1, -1)));
}

/** Gives each waiting call to the script, or the wait for it, during which it began. Some models repeat their ids. */
export function attachNested(session: Session, tools: HostTools): void {
  if (!session.waiting?.length) return;
  const scripts = session.entries
    .flatMap((entry) => outputsOf(entry, tools))
    .filter(({ call }) => call.kind === "script");
  const reached = Math.max(...session.entries.map(({ messages }) => Number(messages.at(-1)?.timestamp) || 0));
  const found = new Map<Entry, NonNullable<Entry["nested"]>>();
  for (const { parentId, startedAt, ...nested } of session.waiting.filter((call) => call.startedAt <= reached)) {
    const begun = scripts.filter(({ entry }) => Number(leadOf(entry).timestamp) <= startedAt);
    const running = begun.filter(({ result }) => Number(result.timestamp) >= startedAt);
    const isParent = ({ call }: Output): boolean => isSameId(call.id, parentId);
    const script = running.findLast(isParent) ?? running.at(-1) ?? begun.findLast(isParent);
    if (!script) continue;
    const text =
      nested.failed || tools.describe(nested.name, nested.args).kind !== "read" || hands(script, nested.text)
        ? nested.text
        : "";
    const all = found.get(script.entry) ?? { ...script.entry.nested };
    found.set(script.entry, { ...all, [script.at]: [...(all[script.at] ?? []), { ...nested, text }] });
  }
  session.waiting = session.waiting.filter(({ startedAt }) => startedAt > reached);
  session.entries = session.entries.map((entry) => (found.has(entry) ? { ...entry, nested: found.get(entry) } : entry));
}
