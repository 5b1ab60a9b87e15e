// What the host's heartbeats ask, and what they leave in a transcript.
import { asRecord, asString, textOf } from "../../../core/lib/index.ts";
import type { BackgroundRun, Heartbeats, HostMessage } from "../../../core/sdk.ts";

const POLL = "[OpenClaw heartbeat poll]";
const QUIET_WORD = "HEARTBEAT_OK";
/** The host delivers a reply that has more than this beside its quiet word. */
const QUIET_CHARS = 300;
const SILENT = /^\W*NO_REPLY\W*$/;
const QUIET_EDGE = /^\W*HEARTBEAT_OK\b|\bHEARTBEAT_OK\W{0,4}$/;
const OPENING = "Follow the heartbeat monitor scratch context when provided.";
const CHECKLIST = "\n\nHeartbeat monitor scratch:\n";
const DUE_TASKS = "Run the following periodic tasks";
const TIME_LINE = /^(?:Current time|Reference UTC): /;
const SENDS = /^(?:message|sessions_send|conversations_send)$/;

/** By its prompt alone. `custom` is the owner's `heartbeat.prompt`. */
export function kindOfHeartbeat(prompt: string, custom = ""): BackgroundRun["kind"] {
  const [first = "", ...rest] = prompt.trim().split("\n");
  const isDefault = first.startsWith(OPENING);
  if (custom.trim() && prompt.includes(custom.trim())) return "checklist";
  if (first.startsWith(DUE_TASKS) || (isDefault && prompt.includes(CHECKLIST))) return "checklist";
  return isDefault && rest.every((line) => TIME_LINE.test(line)) ? "poll" : "event";
}

const blocksOf = ({ content }: HostMessage): Record<string, unknown>[] =>
  Array.isArray(content) ? content.map(asRecord) : [{ type: "text", text: content }];

const isMarker = (block: Record<string, unknown>): boolean => asString(block.text)?.trim() === POLL;

function isPoll(message: HostMessage): boolean {
  return message.role === "user" && blocksOf(message).length > 0 && blocksOf(message).every(isMarker);
}

function sentBy({ name, arguments: given }: Record<string, unknown>): string | undefined {
  const outer = asRecord(given);
  const [tool, args] = name === "tool_call" ? [outer.id, asRecord(outer.args)] : [name, outer];
  if (tool === "heartbeat_respond") return args.notify ? asString(args.notificationText ?? args.summary) : undefined;
  return SENDS.test(String(tool)) ? asString(args.message ?? args.text) : undefined;
}

function alertIn(message: HostMessage): string | undefined {
  if (message.role !== "assistant") return undefined;
  const calls = blocksOf(message).filter(({ type }) => type === "toolCall");
  if (calls.length > 0) return calls.map(sentBy).find(Boolean);
  const text = textOf(message.content).trim();
  const isQuiet = SILENT.test(text) || (QUIET_EDGE.test(text) && text.replace(QUIET_EDGE, "").length <= QUIET_CHARS);
  return isQuiet || message.stopReason === "error" ? undefined : text || undefined;
}

export const heartbeats: Heartbeats = { quietWord: QUIET_WORD, isPoll, alertIn };

/** For some providers the host joins a run of user messages, and then no longer knows the polls in it. */
function unjoined(message: HostMessage): HostMessage {
  const blocks = blocksOf(message);
  if (message.role !== "user" || blocks.length < 2 || !blocks.some(isMarker)) return message;
  return { ...message, content: isPoll(message) ? blocks.slice(0, 1) : blocks.filter((block) => !isMarker(block)) };
}

/** Without the heartbeats that told nobody anything. `isRunning` spares the last one, whose end is still to come. */
export function withoutQuietPolls(messages: readonly HostMessage[], isRunning = false): HostMessage[] {
  const turns: HostMessage[][] = [];
  for (const message of messages.map(unjoined)) {
    if (["user", "compactionSummary"].includes(message.role) || turns.length === 0) turns.push([message]);
    else turns.at(-1)?.push(message);
  }
  const isQuiet = (turn: HostMessage[]): boolean => isPoll(turn[0] as HostMessage) && !turn.some(alertIn);
  return turns.filter((turn, at) => !isQuiet(turn) || (isRunning && at === turns.length - 1)).flat();
}
