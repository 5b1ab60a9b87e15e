import { printCards } from "./memory/cards.ts";
import { evidenceRecall } from "./memory/evidence.ts";
import { fitWeights } from "./memory/fit.ts";
import { latency } from "./memory/scale.ts";
import type { Benchmark } from "./support/figures.ts";

/** `--recall` and `--latency` run one half. `--fit` prints ranking weights instead, and `--cards` the cards. */
export default (async (args) => {
  if (args.includes("--fit")) return fitWeights();
  if (args.includes("--cards")) return printCards();
  return [
    ...(args.includes("--latency") ? [] : await evidenceRecall()),
    ...(args.includes("--recall") ? [] : await latency()),
  ];
}) satisfies Benchmark;
