import { globSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { zstdDecompressSync } from "node:zlib";
import {
  asNumber,
  asRecord,
  asString,
  codeOf,
  decodeBytes,
  isRecord,
  messageOf,
  UNMARKED_UTF16,
} from "../../core/lib/index.ts";
import type { RecordedMessage, Transcript } from "../../core/sdk.ts";
import { scriptBody } from "./envelopes/script.ts";
import type { HostResult } from "./types.ts";

const MAX_FILE_BYTES = 256 * 2 ** 20;

const NESTED_CALL = "openclaw.nested-tool.v1";

/** The host stores a nested call as a message of its own, before the result of the script or of the wait for it. */
function foldNested(messages: RecordedMessage[]): RecordedMessage[] {
  let waiting: Record<string, unknown>[] = [];
  const answered = new Set<unknown>();
  return messages.flatMap((message) => {
    if (message.customType === NESTED_CALL) {
      waiting.push(asRecord(message.details));
      return [];
    }
    if (message.role !== "toolResult") return message;
    answered.add(message.toolCallId);
    const own = waiting.filter(
      ({ parentToolCallId: id }) => id === message.toolCallId || (message.toolName === "wait" && answered.has(id)),
    );
    if (own.length === 0) return message;
    waiting = waiting.filter((call) => !own.includes(call));
    const nested = own.map(({ toolName, input, result }) => ({
      tool: String(toolName),
      params: asRecord(input),
      exitCode: asNumber(asRecord(asRecord(result).details).exitCode),
    }));
    return { ...message, nested, handedOver: scriptBody(message as unknown as HostResult, [])?.originals };
  });
}

/** A line is one of the host's events, or a bare message. */
function transcriptOf(name: string, agentId: string, lines: Iterable<string>): Transcript {
  const transcript: Transcript = { name, agentId, messages: [], unreadable: 0 };
  for (const line of lines) {
    try {
      const event = line.trim() ? JSON.parse(line.trim()) : {};
      if (!isRecord(event)) throw new TypeError("not an object");
      const message = asRecord(event.message ?? event);
      transcript.cwd ??= asString(event.cwd);
      if (typeof message.role === "string") transcript.messages.push(message as RecordedMessage);
    } catch {
      transcript.unreadable++;
    }
  }
  return { ...transcript, messages: foldNested(transcript.messages) };
}

const CAUSES: Record<string, string> = { ENOENT: "there is no such file", EACCES: "you may not read it" };

function linesOf(path: string): string[] {
  const stats = statSync(path);
  if (!stats.isFile())
    throw new Error(stats.isDirectory() ? "it is a folder. Name the files in it" : "it is not a regular file");
  if (stats.size > MAX_FILE_BYTES) throw new Error(`it is over ${MAX_FILE_BYTES / 2 ** 20} MB`);
  const text = decodeBytes(readFileSync(path));
  // A crash can leave NUL bytes at a file's end.
  if (text.slice(0, 1000).includes("\0")) throw new Error(UNMARKED_UTF16);
  return text.split(/\r\n?|\n/);
}

const cannotRead = (path: string, error: unknown): string =>
  `cannot read ${path}: ${CAUSES[codeOf(error)] ?? messageOf(error)}`;

export function readJsonLines(path: string, agentId = "main"): Transcript {
  try {
    const transcript = transcriptOf(basename(path), agentId, linesOf(path));
    if (transcript.messages.length > 0 || transcript.unreadable === 0) return transcript;
    throw new Error("no line of it is a message. A transcript has one JSON object on each line");
  } catch (error) {
    throw new Error(cannotRead(path, error), { cause: error });
  }
}

/** The host may have this file open in the same process, so it is read with the host's own copy of SQLite. */
function* readStore(path: string, agentId: string): Generator<Transcript> {
  const db = new DatabaseSync(path, { readOnly: true, timeout: 5000 });
  try {
    const events = db.prepare(
      "SELECT event_json AS json, event_zstd AS packed FROM transcript_events WHERE session_id = ? ORDER BY seq",
    );
    for (const { id, key } of db.prepare("SELECT session_id AS id, session_key AS key FROM session_windows").all()) {
      const lines = events
        .all(id as string)
        .map(({ json, packed }) => (json as string) ?? zstdDecompressSync(packed as Uint8Array).toString());
      yield transcriptOf(key as string, agentId, lines);
    }
  } finally {
    db.close();
  }
}

/** Every transcript in an OpenClaw state directory: in today's store, and in the files of older releases. */
export function* hostTranscripts(stateDir: string): Generator<Transcript> {
  for (const path of globSync(["agents/*/agent/openclaw-agent.sqlite", "agents/*/sessions/*.jsonl"], {
    cwd: stateDir,
  }).sort()) {
    const agentId = path.split(/[/\\]/)[1] as string;
    try {
      if (path.endsWith(".sqlite")) yield* readStore(join(stateDir, path), agentId);
      else if (!path.endsWith(".trajectory.jsonl")) yield readJsonLines(join(stateDir, path), agentId);
    } catch (error) {
      const problem = path.endsWith(".sqlite") ? cannotRead(join(stateDir, path), error) : messageOf(error);
      yield { name: path, agentId, messages: [], unreadable: 0, problem };
    }
  }
}
