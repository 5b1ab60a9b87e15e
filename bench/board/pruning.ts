import { type Outline, pruneTree } from "../../extensions/board/library.ts";
import { countTokens } from "../../scripts/rig/tokens.ts";
import { type Figure, percentile } from "../support/figures.ts";
import { cpuMs } from "./scratch.ts";

const BUDGET_TOKENS = 600;
const SHAPES = { tree: (i: number) => Math.floor((i - 1) / 8), chain: (i: number) => i - 1 };

function build(size: number, parentOf: (i: number) => number): Outline[] {
  const nodes = Array.from({ length: size }, (_, i) => ({
    id: `t${i}`,
    parentId: i === 0 ? null : `t${parentOf(i)}`,
    nodeType: "sub-goal",
    name: `Move the handler of route ${i} into its own file`,
    content: "It shares state with the session store, so its tests have to move too.",
    status: i === size - 1 ? "in-progress" : i % 50 === 0 ? "pending" : "completed",
  }));
  return JSON.parse(JSON.stringify(nodes));
}

/** Both sizes prune 100,000 nodes a round, so that neither runs from a warmer processor cache. */
export function measurePruning(): Figure[] {
  const prune = (nodes: Outline[]): string => pruneTree(nodes, { budgetTokens: BUDGET_TOKENS });
  const time = (trees: Outline[][]): number => {
    const start = cpuMs();
    for (let i = 0; i < 10; i++) for (const nodes of trees) prune(nodes);
    return (cpuMs() - start) / 10 / trees.length;
  };
  return Object.entries(SHAPES).flatMap(([shape, parentOf]) => {
    const small = Array.from({ length: 10 }, () => build(10_000, parentOf));
    const large = build(100_000, parentOf);
    const rounds = Array.from({ length: 15 }, () => ({ small: time(small), large: time([large]) })).slice(4);
    const median = (size: "small" | "large"): number =>
      percentile(
        rounds.map((round) => round[size]),
        0.5,
      );
    return [
      { name: `prune a ${shape} of 100,000`, value: median("large"), unit: " ms" },
      { name: "  against 10,000", value: median("large") / median("small"), unit: "×", atMost: 12 },
      { name: "  o200k tokens", value: countTokens(prune(large)), atMost: BUDGET_TOKENS },
    ];
  });
}
