import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { textOf } from "../../core/lib/index.ts";
import { type ModelMessage, messageText, type ScriptedCall } from "../../scripts/rig/model.ts";
import { type Fact, neededFacts, readable, squash } from "./facts.ts";

/** A plugin cannot shadow these host tools, so their recorded calls get another name. */
const UNSHADOWABLE = new Set(["web_fetch", "web_search"]);
const OPENING_CHARS = 300;

export interface RecordedResult {
  toolCallId: string;
  toolName: string;
  content: { type: "text"; text: string }[];
  isError?: boolean;
}

/** One recorded model call. */
export interface RecordedStep {
  reply: ModelMessage;
  facts: Fact[];
  /** How many user messages came before it. */
  userCount: number;
}

export interface Transcript {
  name: string;
  /** Unanswered user messages join the next one. */
  turns: { message: string; steps: RecordedStep[] }[];
  results: RecordedResult[];
  /** How each user message begins. */
  openings: string[];
}

const rename = (name: string): string => (UNSHADOWABLE.has(name) ? `recorded_${name}` : name);

/** Thinking is left out: the host would not send it back to the scripted model. */
export function toModelMessage(message: { role: string; [field: string]: unknown }): ModelMessage {
  const blocks = Array.isArray(message.content) ? message.content : [];
  const calls: Required<ScriptedCall>[] = blocks.filter((block) => block.type === "toolCall");
  return {
    role: message.role as ModelMessage["role"],
    text: textOf(message.content),
    toolCallId: message.toolCallId as string | undefined,
    toolCalls: calls.map((call) => ({ id: call.id, name: rename(call.name), arguments: call.arguments })),
  };
}

export function readTranscript(file: string): Transcript {
  const transcript: Transcript = { name: basename(file, ".jsonl"), turns: [], results: [], openings: [] };
  const history: ReturnType<typeof readable>[] = [];
  let asked: string[] = [];
  for (const line of readFileSync(file, "utf8").trim().split("\n")) {
    const recorded = JSON.parse(line);
    const message = toModelMessage(recorded);
    if (message.role === "user") {
      asked.push(message.text);
      transcript.openings.push(squash(message.text).slice(0, OPENING_CHARS));
    } else if (message.role === "toolResult") {
      transcript.results.push({ ...recorded, toolName: rename(recorded.toolName) });
    } else {
      // The quote mark keeps the host from taking recorded text for a slash or shell command.
      const text = asked.join("\n\n").replace(/^(?=\s*[/!])/, "> ");
      if (asked.length > 0) transcript.turns.push({ message: text, steps: [] });
      asked = [];
      const step = { reply: message, facts: neededFacts(message, history), userCount: transcript.openings.length };
      transcript.turns.at(-1)?.steps.push(step);
    }
    history.push(readable(messageText(message)));
  }
  return transcript;
}

/** The transcripts in a folder whose names hold `only`. */
export function transcriptFiles(dir: string, only = ""): string[] {
  const files = readdirSync(dir).filter((file) => file.endsWith(".jsonl") && file.includes(only));
  if (files.length === 0) throw new Error(`no transcript in ${dir} matches "${only}"`);
  return files.sort().map((file) => join(dir, file));
}

/** The same transcript, with another name for each recorded tool whose own is taken by the plugin under test. */
export function avoidingNames({ turns, results, ...rest }: Transcript, taken: readonly string[]): Transcript {
  const freed = (name: string): string => (taken.includes(name) ? `recorded_${name}` : name);
  const renamed = ({ reply, ...step }: RecordedStep): RecordedStep => ({
    ...step,
    reply: { ...reply, toolCalls: reply.toolCalls.map((call) => ({ ...call, name: freed(call.name) })) },
  });
  return {
    ...rest,
    turns: turns.map((turn) => ({ ...turn, steps: turn.steps.map(renamed) })),
    results: results.map((result) => ({ ...result, toolName: freed(result.toolName) })),
  };
}
