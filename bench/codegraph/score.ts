import { readFileSync } from "node:fs";
import { join } from "node:path";
import { corpusDir } from "../support/figures.ts";

export interface Site {
  file: string;
  line: number;
  /** The line where the call expression starts, which is accepted too. */
  start?: number;
}

export interface Truth {
  corpus: string;
  target: { name: string; file: string; line: number; kind: string };
  callers: Site[];
  /** Neither required nor penalised. */
  neutral?: Site[];
}

export interface Question {
  corpus: string;
  query: string;
  gold_files: string[];
}

export interface Match {
  isMethod: boolean;
  found: number;
  wrong: string[];
  missed: string[];
}

export function readRows<Row>(name: string): Row[] {
  return readFileSync(join(corpusDir("codegraph"), name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function matchCallers({ target, callers, neutral = [] }: Truth, answer: Site[]): Match {
  const left = new Set(answer.map(({ file, line }) => `${file}:${line}`));
  const missed = callers
    .filter(({ file, line }) => !left.delete(`${file}:${line}`))
    .filter(({ file, start }) => !left.delete(`${file}:${start}`));
  for (const { file, line, start } of [...callers, ...neutral])
    for (const at of [line, start]) left.delete(`${file}:${at}`);
  return {
    isMethod: target.kind === "method",
    found: callers.length - missed.length,
    wrong: [...left],
    missed: missed.map(({ file, line }) => `${file}:${line}`),
  };
}

export function callerFigures(matches: Match[]): { precision: number; recall: number; f1: number } {
  const sum = (count: (match: Match) => number): number => matches.reduce((total, match) => total + count(match), 0);
  const [found, wrong, missed] = [
    sum((each) => each.found),
    sum((each) => each.wrong.length),
    sum((each) => each.missed.length),
  ];
  return {
    precision: found / (found + wrong),
    recall: found / (found + missed),
    f1: (2 * found) / (2 * found + wrong + missed),
  };
}

/** `rank` is 0 when no right file was shown. */
export function exploreFigures(answers: { rank: number; chars: number }[]): {
  hit: number;
  mrr: number;
  chars: number;
} {
  const mean = (value: (answer: { rank: number; chars: number }) => number): number =>
    answers.reduce((total, each) => total + value(each), 0) / answers.length;
  return {
    hit: mean(({ rank }) => Number(rank > 0)),
    mrr: mean(({ rank }) => (rank > 0 ? 1 / rank : 0)),
    chars: mean(({ chars }) => chars),
  };
}
