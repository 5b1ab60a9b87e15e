import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { packageRoot } from "../../core/lib/index.ts";
import { columns } from "../../core/terminal.ts";

export interface Figure {
  name: string;
  value: number;
  unit?: string;
  /** The same figure for the tool that Chela is measured beside. */
  peer?: number;
  atLeast?: number;
  atMost?: number;
}

/** A benchmark is a file in `bench/` whose default export has this type. It gets the arguments after its name. */
export type Benchmark = (args: string[]) => Promise<Figure[]>;

export function isMet({ value, atLeast = -Infinity, atMost = Infinity }: Figure): boolean {
  return value >= atLeast && value <= atMost;
}

export function formatFigures(figures: Figure[]): string {
  const rows = figures.map((figure) => {
    const { name, value, unit = "", peer, atLeast, atMost } = figure;
    const show = (number?: number): string => (number === undefined ? "" : `${Number(number.toPrecision(4))}${unit}`);
    const target = [atLeast !== undefined && `≥ ${show(atLeast)}`, atMost !== undefined && `≤ ${show(atMost)}`]
      .filter(Boolean)
      .join(", ");
    return [name, show(value), show(peer), target, target && (isMet(figure) ? "met" : "MISSED")];
  });
  return columns([["", "Chela", "peer", "target", ""], ...rows]);
}

export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (sorted.length - 1) * share;
  const [below = Number.NaN, above = Number.NaN] = [sorted[Math.floor(at)], sorted[Math.ceil(at)]];
  return below + (above - below) * (at % 1);
}

/** The corpora are not part of the project: `CHELA_CORPORA` names their folder, else it is `../shared/corpora`. */
export function corpusDir(name: string): string {
  const dir = join(resolve(packageRoot(), process.env.CHELA_CORPORA ?? "../shared/corpora"), name);
  if (!existsSync(dir))
    throw new Error(`${dir} is missing. Set CHELA_CORPORA to the folder that holds the benchmark corpora.`);
  return dir;
}
