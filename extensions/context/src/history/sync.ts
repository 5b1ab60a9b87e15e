import { isDeepStrictEqual } from "node:util";
import { asRecord, textOf } from "../../../../core/lib/index.ts";
import { type Note, wasSentWith } from "../../../../core/sdk.ts";
import { LEDGER_TITLE } from "../ledger/ledger.ts";
import { type Entry, isBound, isContinuation, leadOf, startsTurn, toEntries, unbound } from "./entries.ts";
import { blocksOf, imagesIn, type Message, wordsOf } from "./messages.ts";
import { newSession, REMEMBERED_CUT_KEYS, type Session } from "./session.ts";

/** The host puts this in front of a history that it cut in mid-turn. */
const MADE_UP_OPENING = "(session bootstrap)";
/** The host lets a history grow to this many times its limit before it cuts, which spares the cache. */
const LIMIT_SLACK = 1.5;
const RELAYED = "[Inter-session message]";

/** The whole context as the host stores it, unsanitised. Reading it is slow. */
export type ReadTranscript = () => Promise<Message[]>;

const isSummary = (entry: Entry): boolean => leadOf(entry).role === "compactionSummary";

const isLedger = (message: Message): boolean =>
  message.role === "compactionSummary" && wordsOf(message).startsWith(LEDGER_TITLE);

/** The host's copy of our ledger is dropped while we hold the real one. */
function offeredEntries(session: Session, messages: readonly Message[]): Entry[] {
  const isNoise = (message: Message): boolean =>
    (isLedger(message) && !!session.head) || (message.role === "user" && wordsOf(message) === MADE_UP_OPENING);
  return toEntries(messages.filter((message) => !isNoise(message)));
}

/** The least of the host's sanitising, for messages that it no longer loads. */
export function sanitised(messages: readonly Message[]): Message[] {
  return messages.flatMap((message) => {
    const isMirror = message.provider === "openclaw" && message.model === "delivery-mirror";
    if (message.role === "assistant" && (isMirror || (blocksOf(message).length === 0 && !wordsOf(message)))) return [];
    const relayed = message.role === "user" && asRecord(message.provenance).kind === "inter_session";
    if (!relayed || wordsOf(message).startsWith(RELAYED)) return message;
    return { ...message, content: `${RELAYED} This is from another session, not from the user.\n${wordsOf(message)}` };
  });
}

/** Joins what the host offers to what we hold, or fails when the two do not meet. */
function join(session: Session, offered: Entry[]): Entry[] | undefined {
  const cut = offered.findLastIndex(({ key }) => session.cutKeys.includes(key));
  if (cut >= 0)
    return [
      ...offered.slice(0, cut).filter((entry) => isSummary(entry) && holds(session, entry)),
      ...offered.slice(cut + 1),
    ];
  const first = offered.findIndex((entry) => leadOf(entry).role !== "compactionSummary" || holds(session, entry));
  const at = session.entries.findIndex(({ key }) => key === offered[first]?.key);
  return at < 0 ? undefined : [...session.entries.slice(0, at), ...offered.slice(first)];
}

const holds = (session: Session, { key }: Entry): boolean => session.entries.some((entry) => entry.key === key);

function withResumptions({ resumptions, cutKeys }: Session, entries: Entry[]): Entry[] {
  return entries.flatMap((entry, at) => {
    const previous = entries[at - 1]?.key ?? cutKeys.at(-1);
    // For some models the host stores a note of its own between the prompt and the answer.
    const resumption = leadOf(entry).role !== "user" && resumptions.findLast(({ after }) => after === previous);
    return resumption ? [{ key: `resumed:${previous}`, messages: [resumption.message] }, entry] : entry;
  });
}

/** What we decided about an entry outlives the host's fresh copy of it. */
function adopt(session: Session, entries: Entry[]): void {
  const known = new Map(session.entries.map((entry) => [entry.key, entry]));
  session.entries = withResumptions(session, entries).map((entry) => {
    const old = known.get(entry.key);
    if (old?.erased && old.messages.length === entry.messages.length) return old;
    if (!old || isDeepStrictEqual(old.messages, entry.messages)) return old ?? entry;
    const byPosition = old.messages.length === entry.messages.length ? {} : { stubs: undefined, unfolded: undefined };
    return { ...old, ...byPosition, messages: entry.messages };
  });
  // After a refused signature the host strips its thinking and rewrites those calls' ids, which voids all the rest.
  const isStripped = (entry: Entry): boolean => isBound(known.get(entry.key) ?? entry) && !isBound(entry);
  if (entries.some(isStripped)) session.entries = session.entries.map(unbound);
}

/**
 * Brings the session up to date at the start of an attempt. The host is right about the span that it offers;
 * what it has silently dropped before that comes from our copy, or else from the transcript.
 */
export async function sync(session: Session, messages: readonly Message[], read?: ReadTranscript): Promise<void> {
  const offered = offeredEntries(session, messages);
  const joined = join(session, offered);
  if (joined) return adopt(session, joined);

  const transcript = read ? sanitised(await read()) : messages;
  const stored = offeredEntries(session, transcript);
  const recent = offered.filter((entry) => !isSummary(entry));
  const overlap = stored.findIndex(({ key }) => recent.some((entry) => entry.key === key));
  const known = new Map(session.entries.map((entry) => [entry.key, entry]));
  const dropped = stored.slice(0, overlap < 0 ? undefined : overlap).map((entry) => known.get(entry.key) ?? entry);
  // What the host loads may begin inside a quiet heartbeat.
  const from = Math.max(
    0,
    recent.findIndex(({ key }) => key === stored[overlap]?.key),
  );
  const whole = stored.length > 0 ? [...dropped, ...recent.slice(from)] : offered;
  const rejoined = join(session, whole);
  if (rejoined) return adopt(session, rejoined);

  // After a compaction the two may be apart and still be one conversation. Otherwise it was reset or rewound.
  const isNew = session.entries.length === 0 && !session.head;
  if (isNew || [...transcript, ...messages].some((message) => message.role === "compactionSummary")) {
    adopt(session, [...session.entries, ...whole.filter((entry) => !holds(session, entry))]);
  } else {
    const { sessionKey, sessionId, stepCount, head } = session;
    for (const key of Object.keys(session)) Reflect.deleteProperty(session, key);
    Object.assign(session, newSession(sessionKey, sessionId), { entries: whole });
    session.stepCount = stepCount + (head ? 1 : 0);
  }
}

/**
 * Lets go of the turns that the host left out because the owner limits this conversation. That it offers at least
 * `limit` turns tells those from what it failed to load. A summary stays, as it does in the host.
 */
export function keepWithin(session: Session, messages: readonly Message[], limit: number | undefined): void {
  if (!limit) return;
  const starts = session.entries.flatMap((entry, at) => (startsTurn(entry) ? at : []));
  const offered = offeredEntries(session, messages).filter(startsTurn).length;
  if (starts.length <= (offered < limit ? Math.ceil(limit * LIMIT_SLACK) : offered)) return;
  const from = starts.at(-Math.max(offered, limit));
  const [old, kept] = [session.entries.slice(0, from), session.entries.slice(from)];
  // A provider refuses signed thinking after any change before it.
  session.entries = [...old.filter(isSummary), ...kept.map((entry) => ({ ...entry, unsigned: true }))];
  session.cutKeys = old
    .filter((entry) => !isSummary(entry))
    .map(({ key }) => key)
    .slice(-REMEMBERED_CUT_KEYS);
  session.stepCount++;
  session.cache.rewritten = true;
}

/** Within an attempt the host hands back our own view. In some runs it adds the turn so far. */
export function appendNew(session: Session, messages: readonly Message[]): void {
  const resumptions = new Set(session.resumptions.map(({ message }) => message.timestamp));
  const offered = offeredEntries(session, messages).filter(
    (entry) => !(resumptions.has(leadOf(entry).timestamp) && isContinuation(wordsOf(leadOf(entry)))),
  );
  const keys = new Set([...session.cutKeys, ...session.entries.map((entry) => entry.key)]);
  session.entries = [...session.entries, ...offered.slice(offered.findLastIndex(({ key }) => keys.has(key)) + 1)];
}

/** The host takes old pictures out of what it hands back before each call, though not out of its transcript. */
export function noteDroppedImages(session: Session, messages: readonly Message[]): void {
  const hasImages = (entry: Entry): boolean => entry.messages.some((message) => imagesIn(message) > 0);
  const bare = new Set(toEntries(messages).flatMap((entry) => (hasImages(entry) ? [] : entry.key)));
  session.entries = session.entries.map((entry) =>
    !entry.imagesDropped && bare.has(entry.key) && hasImages(entry) ? { ...entry, imagesDropped: true } : entry,
  );
}

/** Gives each user message the note that it was sent with: the one composed for it before its answer began. */
export function attachNotes(session: Session, notes: readonly Note[]): void {
  const { entries } = session;
  const timeOf = (entry?: Entry): number | undefined => entry && Number(leadOf(entry).timestamp);
  const isAnswer = (entry: Entry): boolean => leadOf(entry).role === "assistant";
  session.entries = entries.map((entry, at) => {
    const text = textOf(leadOf(entry).content).trim();
    const isCurrent = notes.some((each) => each.text === entry.note);
    if (leadOf(entry).role !== "user" || isCurrent || !text) return entry;
    const after = timeOf(entries.slice(0, at).findLast(isAnswer)) ?? 0;
    const before = timeOf(entries.slice(at).find(isAnswer)) ?? Infinity;
    const note = notes.findLast((each) => each.at >= after && each.at <= before && wasSentWith(each, text));
    return (note?.text || undefined) === entry.note ? entry : { ...entry, note: note?.text || undefined };
  });
}
