import { asRecord, textOf } from "../../../../core/lib/index.ts";
import type { CallFacts, HostTools } from "../../../../core/sdk.ts";
import {
  type Block,
  blocksOf,
  type Call,
  callsOf,
  hasBoundThinking,
  hasFailed,
  isSignedThinking,
  type Message,
  tokensOf,
  wordsOf,
} from "./messages.ts";

/** What the host says to resume a turn after a compaction. */
const CONTINUATION = "Continue the current task from the";
const WITHHELD = "[Memory that was recalled for this turn's readers is left out. Recall again what you need.]";

/** A call that a Code Mode script made. */
export interface Nested extends Call {
  failed: boolean;
  /** Why it failed, the end of a command's output, or the start of a file that the script handed to the model. */
  text: string;
  details?: Record<string, unknown>;
}

/** The unit that history is cut in: one message, or an assistant's message with the results of its calls. */
export interface Entry {
  /** The same however the host has sanitised the messages. */
  key: string;
  messages: Message[];
  /** What the model reads in place of a result, by position in `messages`. */
  stubs?: Record<number, string>;
  /** A read in full, likewise, once the lines that it pointed back to may be gone. */
  unfolded?: Record<number, string>;
  /** What the model reads in place of a call's arguments, by the position of its block. */
  shortArgs?: Record<number, unknown>;
  /** The calls behind a script's result, by position in `messages`. */
  nested?: Record<number, Nested[]>;
  /** The note that the model saw in front of this user message. */
  note?: string;
  /** The positions of results that were recalled for one audience. They enter neither the ledger nor the archive. */
  recalled?: number[];
  /** Those of them that the current readers may not see. */
  withheld?: number[];
  /** History changed before it, so a provider would refuse its signed thinking. */
  unsigned?: boolean;
  /** The host no longer sends its pictures. */
  imagesDropped?: boolean;
  /** A hard purge changed it, so the host's copy must not replace it. */
  erased?: boolean;
  /** The ledger has taken its files and names. */
  indexed?: boolean;
}

export interface Output {
  entry: Entry;
  /** The result's position in the entry. */
  at: number;
  call: Call & CallFacts;
  result: Message;
}

export const leadOf = (entry: Entry): Message => entry.messages[0] as Message;

export const isBound = (entry: Entry): boolean => !entry.unsigned && hasBoundThinking(leadOf(entry));

/** Without thinking that is bound to what came before it. */
export const unbound = (entry: Entry): Entry => (isBound(entry) ? { ...entry, unsigned: true } : entry);

export function startsTurn(entry: Entry): boolean {
  return leadOf(entry).role === "user" && !isContinuation(wordsOf(leadOf(entry)));
}

export const isContinuation = (text: string): boolean => text.startsWith(CONTINUATION);

export function toEntries(messages: readonly Message[]): Entry[] {
  const entries: Entry[] = [];
  const repeats = new Map<string, number>();
  let calling = -1;
  for (const message of messages) {
    if (message.role === "toolResult" && calling >= 0) {
      // Whatever came between a call and its result stays with them.
      const between = entries.splice(calling + 1).flatMap((entry) => entry.messages);
      entries[calling]?.messages.push(...between, message);
      continue;
    }
    const name = `${message.role}:${message.timestamp}`;
    const repeat = repeats.get(name) ?? 0;
    repeats.set(name, repeat + 1);
    entries.push({ key: repeat ? `${name}:${repeat}` : name, messages: [message] });
    if (message.role === "assistant") calling = callsOf(message).length > 0 ? entries.length - 1 : -1;
  }
  return entries;
}

const withText = (message: Message, text: string | undefined): Message =>
  text === undefined ? message : { ...message, content: [{ type: "text", text }] };

/** Entries are replaced, never changed, so what is worked out from one can be remembered. */
const outputs = new WeakMap<Entry, Output[]>();
const sizes = new WeakMap<Entry, number>();

export function outputsOf(entry: Entry, tools: HostTools): readonly Output[] {
  const found = outputs.get(entry) ?? findOutputs(entry, tools);
  outputs.set(entry, found);
  return found;
}

function findOutputs(entry: Entry, tools: HostTools): Output[] {
  const calls = callsOf(leadOf(entry));
  return entry.messages.flatMap((stored, at) => {
    const result = withText(stored, entry.unfolded?.[at]);
    const call = result.role === "toolResult" && calls.find(({ id }) => id === result.toolCallId);
    if (entry.recalled?.includes(at)) return [];
    return call ? { entry, at, call: { ...call, ...tools.describeRecorded(call.name, call.args) }, result } : [];
  });
}

/** The calls behind a script's result, each as if the model had made it. */
export function nestedIn({ entry, at }: Output, tools: HostTools): Output[] {
  return (entry.nested?.[at] ?? []).map(({ failed, text, details, ...call }) => ({
    entry,
    at,
    call: { ...call, ...tools.describe(call.name, call.args) },
    result: { role: "toolResult", content: text, isError: failed, details, timestamp: entry.messages[at]?.timestamp },
  }));
}

/** What an entry did. A script that made calls counts as those, and as one more only when it failed. */
export function actionsOf(entry: Entry, tools: HostTools): Output[] {
  return outputsOf(entry, tools).flatMap((output) => {
    const nested = nestedIn(output, tools);
    return nested.length === 0 || hasFailed(output.result) ? [...nested, output] : nested;
  });
}

function withNote(message: Message, note: string): Message {
  if (textOf(message.content).startsWith(note)) return message;
  if (typeof message.content === "string") return { ...message, content: `${note}\n\n${message.content}` };
  const blocks = blocksOf(message);
  const first = blocks.find((block) => block.type === "text");
  const content = blocks.map((block) => (block === first ? { ...block, text: `${note}\n\n${block.text}` } : block));
  return { ...message, content };
}

function withoutSignedThinking(message: Message): Message {
  // After a compaction the host takes off the signature, and would send what is left as text, once.
  const isStripped = (block: Block): boolean => block.type === "thinking" && !block.thinkingSignature;
  const content = blocksOf(message).filter((block) => !isSignedThinking(block) && !isStripped(block));
  if (content.length === blocksOf(message).length) return message;
  return { ...message, content: content.length > 0 ? content : [{ type: "text", text: "(thinking)" }] };
}

function withArgs(message: Message, shortArgs: Entry["shortArgs"]): Message {
  if (!shortArgs) return message;
  const content = blocksOf(message).map((block, at) =>
    shortArgs[at] ? { ...block, arguments: shortArgs[at] } : block,
  );
  return { ...message, content };
}

/** The entry as the model reads it. */
export function shown({ messages, stubs, unfolded, shortArgs, note, unsigned, withheld }: Entry): Message[] {
  return messages.map((message, at) => {
    if (at > 0) return withText(message, withheld?.includes(at) ? WITHHELD : (stubs?.[at] ?? unfolded?.[at]));
    if (note) return withNote(message, note);
    return unsigned ? withoutSignedThinking(withArgs(message, shortArgs)) : withArgs(message, shortArgs);
  });
}

export function sizeOf(entry: Entry): number {
  const images = entry.imagesDropped ? 0 : undefined;
  const size = sizes.get(entry) ?? shown(entry).reduce((total, message) => total + tokensOf(message, images), 0);
  sizes.set(entry, size);
  return size;
}

export function totalSize(entries: readonly Entry[]): number {
  return entries.reduce((total, entry) => total + sizeOf(entry), 0);
}

/** How a call ended, and for a command that runs on, which one it is. */
export function endingIn(details: unknown): Record<string, unknown> {
  const { exitCode, status, sessionId } = asRecord(details);
  return { exitCode, status, sessionId };
}

/** Without the results' `details`, which no model reads and which often repeat the whole output. */
export function slim(entry: Entry): Entry {
  const messages = entry.messages.map((message) => {
    return message.role === "toolResult" ? { ...message, details: endingIn(message.details) } : message;
  });
  return { ...entry, messages };
}
