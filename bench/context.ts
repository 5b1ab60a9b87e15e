import { parseArgs } from "node:util";
import { extensions } from "../bundle/extensions.ts";
import { App } from "../core/app.ts";
import { numberOption } from "../core/terminal/output.ts";
import { context } from "../extensions/context/library.ts";
import { startWithChela } from "../scripts/rig/chela.ts";
import { type Config, merge } from "../scripts/rig/gateway.ts";
import { simulate } from "./context/simulate.ts";
import { replay } from "./replay/replay.ts";
import { describeScore, pool, type Score } from "./replay/score.ts";
import { stockScores } from "./replay/stock.ts";
import { readTranscript, type Transcript, transcriptFiles } from "./replay/transcript.ts";
import { type Benchmark, corpusDir, type Figure } from "./support/figures.ts";

const TARGETS: Record<number, { saved: number; intact: number }> = {
  64000: { saved: 25, intact: 97.5 },
  128000: { saved: 40, intact: 98.5 },
};

const OPTIONS = {
  window: { type: "string", multiple: true, default: ["64000", "128000"] as string[] },
  only: { type: "string", default: "" },
  dir: { type: "string" },
  /** The `context` table, as JSON. */
  settings: { type: "string", default: "{}" },
  /** Measures the stock host again, instead of using what is kept under `.cache/`. */
  fresh: { type: "boolean" },
  "no-stock": { type: "boolean" },
  /** A simulated host instead of the gateway, for tuning. It prints each transcript's last ledger with `--ledgers`. */
  offline: { type: "boolean" },
  ledgers: { type: "boolean" },
  dump: { type: "string" },
} as const;

/** The host settings that `chela setup` would write for this extension. */
async function hostSettings(): Promise<Config> {
  const app = new App({ extensions: [context] });
  const answers = {
    unattended: true,
    flags: {},
    ask: async (_: string, fallback: string) => fallback,
    say: console.error,
  };
  const changes = (await context.setup?.({ app, config: {}, ...answers })) ?? [];
  const patches = changes.map(({ path, value }) => path.reduceRight((inner, key) => ({ [key]: inner }), value));
  return patches.reduce<Config>(merge, {});
}

async function throughGateway(
  transcripts: Transcript[],
  window: number,
  table: object,
  dumpDir?: string,
): Promise<Score[]> {
  const others = Object.fromEntries(extensions.map(({ id }) => [id, { enabled: false }]));
  return replay(transcripts, {
    window,
    dumpDir,
    config: await hostSettings(),
    start: (options) => startWithChela({ ...options, settings: { ...others, context: table } }),
    onScore: (name, score) => console.error(describeScore(`chela ${window} ${name}`, score)),
  });
}

/** The targets are set for the whole corpus, so a part of it is only reported. */
function figuresOf(window: number, chela: Score, stock: Score | undefined, isWhole: boolean): Figure[] {
  const target = isWhole ? TARGETS[window] : undefined;
  const at = `${window / 1000}k:`;
  const faults = (score: Score): number => score.failedTurns + score.lostSteps + score.badPairing;
  const saved = stock && { name: `${at} saved against stock`, value: 100 * (1 - chela.billed / stock.billed) };
  return [
    { name: `${at} billed input`, value: chela.billed / 1e6, peer: stock && stock.billed / 1e6, unit: " M" },
    ...(saved ? [{ ...saved, unit: "%", atLeast: target?.saved }] : []),
    {
      name: `${at} steps with every needed fact`,
      value: chela.intact,
      peer: stock?.intact,
      unit: "%",
      atLeast: target?.intact,
    },
    { name: `${at} user's requests in view`, value: chela.user, peer: stock?.user, unit: "%", atLeast: target && 99 },
    { name: `${at} cache breaks`, value: chela.cacheBreaks, peer: stock?.cacheBreaks },
    { name: `${at} model calls for summaries`, value: chela.hostCalls, peer: stock?.hostCalls, atMost: target && 0 },
    { name: `${at} failed turns, broken pairs`, value: faults(chela), peer: stock && faults(stock), atMost: 0 },
  ];
}

const benchmark: Benchmark = async (args) => {
  const { values } = parseArgs({ args, options: OPTIONS });
  const transcripts = transcriptFiles(values.dir ?? corpusDir("transcripts"), values.only).map(readTranscript);
  const table = JSON.parse(values.settings);
  const figures: Figure[] = [];
  for (const window of values.window.map(numberOption("--window", { min: 4000, integer: true }))) {
    const scores = values.offline ? [] : await throughGateway(transcripts, window, table, values.dump);
    for (const transcript of values.offline ? transcripts : []) {
      const { score, ledger } = await simulate(transcript, window, table);
      console.error(describeScore(`simulated ${window} ${transcript.name}`, score));
      if (values.ledgers) console.log(`${ledger ?? "(nothing was compacted)"}\n`);
      scores.push(score);
    }
    const stock =
      values.offline || values["no-stock"] ? undefined : pool(await stockScores(transcripts, window, values.fresh));
    figures.push(...figuresOf(window, pool(scores), stock, !values.only));
  }
  return figures;
};

export default benchmark;
