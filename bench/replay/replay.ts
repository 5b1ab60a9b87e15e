import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Gateway, type GatewayOptions, merge } from "../../scripts/rig/gateway.ts";
import type { ModelRequest, Reply } from "../../scripts/rig/model.ts";
import { MODELS } from "../../scripts/rig/providers.ts";
import { kindOf, type MemorySample, Meter, type Score } from "./score.ts";
import { refuseRealTools, StandIns } from "./stand-ins.ts";
import type { RecordedStep, Transcript } from "./transcript.ts";

const QUIET_MS = 2000;
const SAMPLE_EVERY_CALLS = 100;
const HEADINGS = ["Decisions", "Open TODOs", "Constraints/Rules", "Pending user asks", "Exact identifiers"];
const STUB_SUMMARY = HEADINGS.map((heading) => `## ${heading}\nNone.`).join("\n\n");

/** The recorded calls are direct ones, so Code Mode is off. */
const THINKING: GatewayOptions = {
  models: { [MODELS.anthropic]: {} },
  config: {
    tools: { codeMode: false },
    agents: { defaults: { model: { primary: MODELS.anthropic }, thinkingDefault: "low" } },
  },
};

export interface ReplayOptions {
  window: number;
  /** Starts the gateway under test with these options: `Gateway.start`, or `startWithChela` and its settings. */
  start(options: GatewayOptions): Promise<Gateway>;
  /** Anthropic's server and a model that always thinks, in place of plain chat completions. */
  thinking?: boolean;
  /** A folder for the gateway's log and for what changed in each request. */
  dumpDir?: string;
  onScore?(name: string, score: Score, gateway: Gateway): unknown;
}

/** Replays each transcript as a session of one real gateway, and scores what reaches the model. */
export async function replay(transcripts: readonly Transcript[], options: ReplayOptions): Promise<Score[]> {
  const dir = mkdtempSync(join(tmpdir(), "chela-stand-ins-"));
  const { dumpDir, window } = options;
  let gateway: Gateway | undefined;
  try {
    if (dumpDir) mkdirSync(dumpDir, { recursive: true });
    const results = transcripts.flatMap((transcript) => transcript.results);
    const standIns = new StandIns(dir, results);
    const usual = { contextWindow: window, config: standIns.config };
    gateway = await options.start(options.thinking ? merge(usual, THINKING) : usual);
    await standIns.prove(gateway);
    const scores: Score[] = [];
    const counted = { calls: 0 };
    for (const transcript of transcripts) {
      standIns.serve(transcript.results);
      const score = await replayOne(gateway, transcript, options, counted);
      scores.push(score);
      await options.onScore?.(transcript.name, score, gateway);
    }
    return scores;
  } finally {
    if (dumpDir && gateway) writeFileSync(join(dumpDir, `${window}.log`), gateway.home.log());
    await gateway?.stop();
    rmSync(dir, { recursive: true, force: true });
  }
}

async function replayOne(
  gateway: Gateway,
  transcript: Transcript,
  { window, dumpDir }: ReplayOptions,
  counted: { calls: number },
): Promise<Score> {
  const memory: MemorySample[] = [];
  const meter = new Meter(transcript);
  const { requests } = gateway.model;
  const dump = dumpDir ? dumper(join(dumpDir, `${transcript.name}-${window}.jsonl`)) : undefined;
  let queue: RecordedStep[] = [];
  let received = 0;
  let lastTokens = 0;
  requests.length = 0;
  gateway.model.respond = async (request) => {
    const step = kindOf(request) === "agent" ? queue[0] : undefined;
    if (step) refuseRealTools(request, step.reply.toolCalls);
    if (step) queue.shift();
    if (step && ++counted.calls % SAMPLE_EVERY_CALLS === 0) memory.push(await sampleMemory(gateway, counted.calls));
    // Refused requests never get here, so they are picked up with the next one.
    for (const each of requests.splice(0)) {
      // A request has its usage only once it is answered.
      setImmediate(() => meter.add(each, each === request ? step : undefined));
      dump?.(each);
    }
    received++;
    lastTokens = request.tokens;
    return step?.reply ?? stubFor(request);
  };

  for (const { message, steps } of transcript.turns) {
    queue = [...steps];
    // When the host gives up on a turn, say "Continue." for as long as that helps.
    for (let failures = 0; ; ) {
      const before = queue.length;
      const sessionKey = `agent:main:${transcript.name}`;
      const { state, text } = await gateway.chat.turn(sessionKey, failures === 0 ? message : "Continue.");
      if (state === "final" && queue.length === 0) break;
      console.error(`turn ended (${state}) with ${queue.length} steps left: ${text.slice(0, 200)}`);
      meter.failedTurns++;
      if (queue.length === 0 || (++failures > 1 && queue.length === before)) break;
    }
    // A new message cancels the host's after-turn flush and compaction, so pause as a person would when they may be due.
    if (lastTokens > window * 0.6) for (let seen = 0; seen < received; await sleep(QUIET_MS)) seen = received;
  }
  for (const each of requests.splice(0)) meter.add(each);
  return { ...meter.finish(), memory };
}

async function sampleMemory({ chat }: Gateway, calls: number): Promise<MemorySample> {
  const { rss, heapUsed } = await chat.call<NodeJS.MemoryUsage>("rig.memory");
  return { calls, rssMb: rss / 2 ** 20, heapMb: heapUsed / 2 ** 20 };
}

function stubFor(request: ModelRequest): Reply {
  // An agent's request without a recorded answer is where the user interrupted the recorded turn.
  return { text: { summary: STUB_SUMMARY, flush: "NO_REPLY", agent: "Stopped." }[kindOf(request)] };
}

/** Writes each request as the messages that follow what it shares with the previous one. */
function dumper(file: string): (request: ModelRequest) => void {
  let previous: string[] = [];
  writeFileSync(file, "");
  return ({ messages, tokens, overflow }) => {
    const texts = messages.map((message) => JSON.stringify(message));
    const shared = texts.findIndex((text, i) => text !== previous[i]);
    const line = { tokens, overflow, shared, dropped: previous.length - shared, messages: messages.slice(shared) };
    appendFileSync(file, `${JSON.stringify(line)}\n`);
    previous = texts;
  };
}
