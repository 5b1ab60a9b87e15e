import { readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { countTokens } from "../../scripts/rig/tokens.ts";
import { corpusDir, percentile } from "../support/figures.ts";

export interface Case {
  id: string;
  path: string;
  text: string;
  command: string;
  exitCode: number;
  query: string;
  needles: string[];
  passthrough: boolean;
}

export function readCases(): Case[] {
  const dir = corpusDir("tool-output");
  const rows = readFileSync(join(dir, "cases.jsonl"), "utf8").trim().split("\n");
  return rows.map((line) => {
    const row = JSON.parse(line);
    const path = join(dir, row.file);
    return { ...row, path, text: readFileSync(path, "utf8") };
  });
}

const plain = (text: string): string =>
  stripVTControlCharacters(text)
    .replace(/\\(["'])/g, "$1")
    .replace(/\s+/g, " ");

/** A fact that starts or ends with a digit must not be part of a longer number or a hash. */
function holds(text: string, needle: string): boolean {
  const literal = plain(needle).replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  const before = /^\d/.test(needle) ? "(?<![\\da-f]|\\d\\.)" : "";
  const after = /\d$/.test(needle) ? "(?![\\da-f]|\\.\\d)" : "";
  return new RegExp(before + literal + after).test(text);
}

export type Score = Record<"pooled" | "median" | "kept" | "safe" | "violations" | "grew", number>;

/** Scores as the corpus's own scorer does. `untouched` is what counts as unchanged, where the host adds or trims. */
export function score(
  cases: readonly Case[],
  outputs: readonly string[],
  untouched = (each: Case): string => each.text,
): Score {
  const rows = cases.map((each, at) => {
    const output = outputs[at] ?? "";
    const shown = plain(output);
    const lost = each.needles.filter((needle) => !holds(shown, needle)).length;
    const grew = countTokens(output) > countTokens(untouched(each));
    return {
      ...each,
      lost,
      grew,
      before: countTokens(each.text),
      after: countTokens(output),
      isSame: output === untouched(each),
    };
  });
  const scored = rows.filter(({ passthrough }) => !passthrough);
  const sum = (value: (row: (typeof rows)[number]) => number): number =>
    scored.reduce((total, row) => total + value(row), 0);
  const before = sum((row) => row.before);
  return {
    pooled: 100 * (1 - sum((row) => row.after) / before),
    median:
      100 *
      percentile(
        scored.map((row) => 1 - row.after / row.before),
        0.5,
      ),
    kept: 100 * (1 - sum((row) => row.lost) / sum((row) => row.needles.length)),
    safe: (100 * sum((row) => (row.lost ? 0 : row.before - row.after))) / before,
    violations: rows.filter((row) => row.passthrough && !row.isSame).length,
    grew: rows.filter((row) => row.grew).length,
  };
}
