import { globSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { zstdDecompressSync } from "node:zlib";
import { asNumber, asRecord, asString } from "../../core/lib/index.ts";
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
      const event = asRecord(line.trim() && JSON.parse(line.trim()));
      const message = asRecord(event.message ?? event);
      transcript.cwd ??= asString(event.cwd);
      if (typeof message.role === "string") transcript.messages.push(message as RecordedMessage);
    } catch {
      transcript.unreadable++;
    }
  }
  return { ...transcript, messages: foldNested(transcript.messages) };
}

export function readJsonLines(path: string, agentId = "main"): Transcript {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new Error(`${path} is not a file`);
  if (statSync(path).size > MAX_FILE_BYTES) throw new Error(`${path} is over ${MAX_FILE_BYTES / 2 ** 20} MB`);
  return transcriptOf(basename(path), agentId, readFileSync(path, "utf8").split("\n"));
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
    if (path.endsWith(".sqlite")) yield* readStore(join(stateDir, path), agentId);
    else if (!path.endsWith(".trajectory.jsonl")) yield readJsonLines(join(stateDir, path), agentId);
  }
}
