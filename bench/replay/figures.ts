import { numberOption } from "../../core/terminal.ts";
import { corpusDir, type Figure } from "../support/figures.ts";
import type { Score } from "./score.ts";
import { readTranscript, type Transcript, transcriptFiles } from "./transcript.ts";

const TARGETS: Record<number, { saved: number; intact: number }> = {
  64000: { saved: 35, intact: 92.5 },
  128000: { saved: 50, intact: 96 },
};

export const REPLAY_OPTIONS = {
  window: { type: "string", multiple: true, default: ["64000", "128000"] as string[] },
  only: { type: "string", default: "" },
  dir: { type: "string" },
  /** Measures the stock host again, instead of using what is kept under `.cache/`. */
  fresh: { type: "boolean" },
  "no-stock": { type: "boolean" },
  dump: { type: "string" },
} as const;

export function replayInputs(flags: { window: string[]; only: string; dir?: string }): {
  transcripts: Transcript[];
  windows: number[];
} {
  return {
    transcripts: transcriptFiles(flags.dir ?? corpusDir("transcripts"), flags.only).map(readTranscript),
    windows: flags.window.map(numberOption("--window", { min: 4000, integer: true })),
  };
}

/** The targets are set for the whole corpus, so a part of it is only reported. */
export function scoreFigures(window: number, chela: Score, stock: Score | undefined, isWhole: boolean): Figure[] {
  const target = isWhole ? TARGETS[window] : undefined;
  const at = `${window / 1000}k:`;
  const faults = (score: Score): number =>
    score.failedTurns + score.lostSteps + score.badPairing + (score.refused ?? 0);
  const saved = stock && { name: `${at} saved against stock`, value: 100 * (1 - chela.billed / stock.billed) };
  return [
    { name: `${at} billed input`, value: chela.billed / 1e6, peer: stock && stock.billed / 1e6, unit: " M" },
    ...(saved ? [{ ...saved, unit: "%", atLeast: target?.saved }] : []),
    ...(stock && chela.reported
      ? [
          {
            name: `${at} saving in the report`,
            value: chela.reported / 1e6,
            peer: (stock.billed - chela.billed) / 1e6,
            unit: " M",
          },
        ]
      : []),
    {
      name: `${at} steps with every needed fact`,
      value: chela.intact,
      peer: stock?.intact,
      unit: "%",
      atLeast: target?.intact,
    },
    { name: `${at} text that an edit replaces in view`, value: chela.edit, peer: stock?.edit, unit: "%" },
    { name: `${at} needed paths in view`, value: chela.path, peer: stock?.path, unit: "%" },
    { name: `${at} user's requests in view`, value: chela.user, peer: stock?.user, unit: "%", atLeast: target && 99 },
    { name: `${at} requests refused as too long`, value: chela.overflows, peer: stock?.overflows },
    { name: `${at} cache breaks`, value: chela.cacheBreaks, peer: stock?.cacheBreaks },
    { name: `${at} model calls for summaries`, value: chela.hostCalls, peer: stock?.hostCalls, atMost: target && 0 },
    { name: `${at} failed turns, other refusals`, value: faults(chela), peer: stock && faults(stock), atMost: 0 },
  ];
}
