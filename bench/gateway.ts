import { parseArgs } from "node:util";
import { extensions } from "../bundle/extensions.ts";
import { startWithChela } from "../scripts/rig/chela.ts";
import { type CallTimes, hookFigures, takeHookTimes, timeHooks } from "./gateway/hook-times.ts";
import { startFigures } from "./gateway/start.ts";
import { REPLAY_OPTIONS, replayInputs, scoreFigures } from "./replay/figures.ts";
import { replay } from "./replay/replay.ts";
import { describeScore, type MemorySample, pool } from "./replay/score.ts";
import { stockScores } from "./replay/stock.ts";
import { avoidingNames } from "./replay/transcript.ts";
import type { Benchmark, Figure } from "./support/figures.ts";

const OPTIONS = {
  ...REPLAY_OPTIONS,
  part: { type: "string", multiple: true, default: ["start", "replay"] as string[] },
  /** Extensions to switch off in the replay, to see their share of the time in hooks. */
  off: { type: "string", multiple: true, default: [] as string[] },
} as const;
const TOOL_NAMES = extensions.flatMap(({ tools = [] }) => tools.map((tool) => tool.name));
const SETTINGS = { guard: { observeOnly: true }, board: { port: 0 } };

/** Flat means that Chela's share of the heap is no larger after the second 500 calls, give or take a tenth of stock's. */
function memoryFigures(at: string, chela: MemorySample[] = [], stock: MemorySample[] = []): Figure[] {
  const [ours, theirs, oursBefore, theirsBefore] = [1000, 500].flatMap((calls) =>
    [chela, stock].map((samples) => samples.find((sample) => sample.calls === calls)),
  );
  if (!ours || !theirs || !oursBefore || !theirsBefore) return [];
  const [value, peer] = [ours.heapMb - oursBefore.heapMb, theirs.heapMb - theirsBefore.heapMb];
  return [
    { name: `${at} memory after 1,000 calls`, value: ours.rssMb, peer: theirs.rssMb, unit: " MB" },
    { name: `${at} memory against stock`, value: ours.rssMb / theirs.rssMb, unit: "×", atMost: 1.15 },
    { name: `${at} heap growth, calls 500 to 1,000`, value, peer, unit: " MB", atMost: peer + theirs.heapMb / 10 },
  ];
}

const benchmark: Benchmark = async (args) => {
  const { values } = parseArgs({ args, options: OPTIONS });
  const unknown = values.part.find((part) => !OPTIONS.part.default.includes(part));
  if (unknown) throw new Error(`--part takes start or replay, not ${unknown}.`);
  const figures = values.part.includes("start") ? await startFigures() : [];
  if (!values.part.includes("replay")) return figures;

  const { transcripts, windows } = replayInputs(values);
  const calls: CallTimes[] = [];
  const settings = { ...SETTINGS, ...Object.fromEntries(values.off.map((id) => [id, { enabled: false }])) };
  timeHooks();
  for (const window of windows) {
    const scores = await replay(
      transcripts.map((each) => avoidingNames(each, TOOL_NAMES)),
      {
        window,
        dumpDir: values.dump,
        start: (options) => startWithChela({ ...options, settings, setup: [["chela", "setup", "--yes"]] }),
        async onScore(name, score, gateway) {
          calls.push(...(await takeHookTimes(gateway)));
          console.error(describeScore(`bundle ${window} ${name}`, score));
        },
      },
    );
    const chela = pool(scores);
    const stock = values["no-stock"] ? undefined : pool(await stockScores(transcripts, window, values));
    figures.push(...scoreFigures(window, chela, stock, !values.only));
    figures.push(...memoryFigures(`${window / 1000}k:`, chela.memory, stock?.memory));
  }
  return [...figures, ...hookFigures(calls)];
};

export default benchmark;
