import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createRuntime } from "../../core/runtime/index.ts";
import { base } from "../../extensions/base/descriptor.ts";
import { context, type Message } from "../../extensions/context/library.ts";
import { SimulatedHost } from "../../extensions/context/src/fixtures/host.ts";
import { createHost } from "../../hosts/openclaw/host.ts";
import { vocabulary } from "../../hosts/vocabulary.ts";
import { type ModelMessage, messageTokens } from "../../scripts/rig/model.ts";
import { Meter, type Score } from "../replay/score.ts";
import { type Transcript, toModelMessage } from "../replay/transcript.ts";

/** About the size of the host's system prompt and tools. */
const SYSTEM: ModelMessage = { role: "system", text: "word ".repeat(8500), toolCalls: [] };
const TOOLS = [{ name: "exec" }];

export interface Simulation {
  score: Score;
  /** The last ledger that the model was sent. */
  ledger?: string;
}

/** Replays a transcript against a stand-in for the host, in a second or two. For tuning: the gateway has the last word. */
export async function simulate(transcript: Transcript, window: number, settings: object = {}): Promise<Simulation> {
  const dataDir = mkdtempSync(join(tmpdir(), "chela-simulation-"));
  const config = { plugins: { entries: { chela: { config: { context: settings } } } } };
  const runtime = createRuntime({
    vocabulary,
    extensions: [base, context],
    dataDir,
    host: createHost({ stateDir: dataDir, config: () => config }),
  });
  const meter = new Meter(transcript);
  const steps = transcript.turns.flatMap((turn) => turn.steps);
  const results = new Map(transcript.results.map((result) => [result.toolCallId, result]));
  const converted = new WeakMap<object, ModelMessage>();
  const convert = (message: Message): ModelMessage => {
    const summary = message.role === "compactionSummary" && { role: "user", content: message.summary };
    const known = converted.get(message) ?? toModelMessage(summary || message);
    converted.set(message, known);
    return known;
  };
  const sizes = new WeakMap<object, number>();
  const host = new SimulatedHost(runtime, {
    window,
    canCutTurn: true,
    overhead: messageTokens(SYSTEM),
    count(message) {
      if (!sizes.has(message)) sizes.set(message, messageTokens(convert(message)));
      return sizes.get(message) as number;
    },
    onRequest(messages, overflow) {
      const request = { model: "", messages: [SYSTEM, ...messages.map(convert)], tools: TOOLS, tokens: 0, overflow };
      meter.add(request, overflow ? undefined : steps.shift());
    },
  });
  try {
    for (const turn of transcript.turns) {
      const exchanges = turn.steps.map(({ reply: { text, toolCalls } }) => ({
        content: [{ type: "text", text }, ...toolCalls.map((call) => ({ type: "toolCall", ...call }))],
        results: toolCalls.map(({ id }) => ({ ...results.get(id) })),
      }));
      await host.turn(turn.message, exchanges);
    }
    return { score: meter.finish(), ledger: host.engine.session.head?.summary as string | undefined };
  } finally {
    runtime.close();
    rmSync(dataDir, { recursive: true, force: true });
  }
}
