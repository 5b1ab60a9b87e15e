import { parseArgs } from "node:util";
import { extensions } from "../bundle/extensions.ts";
import { startWithChela } from "../scripts/rig/chela.ts";
import { simulate } from "./context/simulate.ts";
import { REPLAY_OPTIONS, replayInputs, scoreFigures } from "./replay/figures.ts";
import { replay } from "./replay/replay.ts";
import { describeScore, pool, type Score } from "./replay/score.ts";
import { stockScores } from "./replay/stock.ts";
import type { Transcript } from "./replay/transcript.ts";
import type { Benchmark, Figure } from "./support/figures.ts";

const OPTIONS = {
  ...REPLAY_OPTIONS,
  /** The `context` table, as JSON. */
  settings: { type: "string", default: "{}" },
  /** A simulated host instead of the gateway, for tuning. It prints each transcript's last ledger with `--ledgers`. */
  offline: { type: "boolean" },
  ledgers: { type: "boolean" },
  /** On Anthropic's wire format, with a model whose thinking is bound to all that came before it. */
  thinking: { type: "boolean" },
} as const;

async function throughGateway(
  transcripts: Transcript[],
  window: number,
  table: object,
  { dump: dumpDir, thinking }: { dump?: string; thinking?: boolean },
): Promise<Score[]> {
  const others = Object.fromEntries(extensions.map(({ id }) => [id, { enabled: false }]));
  return replay(transcripts, {
    window,
    dumpDir,
    thinking,
    start: (options) =>
      startWithChela({ ...options, settings: { ...others, context: table }, setup: [["chela", "setup", "--yes"]] }),
    async onScore(name, score, { home }) {
      const { stdout } = await home.openclaw(["chela", "report", "--json", "--session", `agent:main:${name}`]);
      score.reported = JSON.parse(stdout).total.savedTokens;
      console.error(describeScore(`chela ${window} ${name}`, score));
    },
  });
}

const benchmark: Benchmark = async (args) => {
  const { values } = parseArgs({ args, options: OPTIONS });
  const { transcripts, windows } = replayInputs(values);
  const table = JSON.parse(values.settings);
  const figures: Figure[] = [];
  for (const window of windows) {
    const scores = values.offline ? [] : await throughGateway(transcripts, window, table, values);
    for (const transcript of values.offline ? transcripts : []) {
      const { score, ledger } = await simulate(transcript, window, table);
      console.error(describeScore(`simulated ${window} ${transcript.name}`, score));
      if (values.ledgers) console.log(`${ledger ?? "(nothing was compacted)"}\n`);
      scores.push(score);
    }
    const stock =
      values.offline || values["no-stock"] ? undefined : pool(await stockScores(transcripts, window, values));
    figures.push(...scoreFigures(window, pool(scores), stock, !values.only));
  }
  return figures;
};

export default benchmark;
