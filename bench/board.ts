import { measurePage } from "./board/page.ts";
import { measurePruning } from "./board/pruning.ts";
import { measureTranscript } from "./board/transcript.ts";
import { measureViewers } from "./board/viewers.ts";
import type { Benchmark, Figure } from "./support/figures.ts";

const PARTS = { pruning: measurePruning, transcript: measureTranscript, page: measurePage, viewers: measureViewers };

/** `pnpm bench board [pruning] [transcript] [page] [viewers]` */
export default (async (args) => {
  const figures: Figure[] = [];
  for (const [name, measure] of Object.entries(PARTS))
    if (args.length === 0 || args.includes(name)) figures.push(...(await measure()));
  return figures;
}) satisfies Benchmark;
