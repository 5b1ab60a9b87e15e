import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { compilerFigures, renameFigures, subjectFigures } from "./codegraph/accuracy.ts";
import { scaleFigures } from "./codegraph/scale.ts";
import { callerFigures, exploreFigures, matchCallers, type Question, readRows, type Truth } from "./codegraph/score.ts";
import { type Answers, CACHE, type ColdIndex, chelaOn, peerNode, peerOn } from "./codegraph/sides.ts";
import { type Benchmark, corpusDir, type Figure, percentile } from "./support/figures.ts";

const COLD_RUNS = 3;
const ADDITIONS: Record<string, string> = {
  ".ts": "\nexport function NAME() {}\n",
  ".py": "\ndef NAME():\n    pass\n",
  ".go": "\nfunc NAME() {}\n",
};

function accuracyOf(truths: Truth[], questions: Question[], sides: Answers[]): Record<string, number> {
  const [callers, explored] = [sides.flatMap((side) => side.callers), sides.flatMap((side) => side.explored)];
  const matches = truths.map((truth, i) => matchCallers(truth, callers[i] ?? []));
  const ranks = explored.map(({ files, chars }, i) => ({
    chars,
    rank: [...new Set(files)].findIndex((file) => questions[i]?.gold_files.includes(file)) + 1,
  }));
  return {
    ...callerFigures(matches),
    methods: callerFigures(matches.filter(({ isMethod }) => isMethod)).recall,
    ...exploreFigures(ranks),
  };
}

type Measured = Answers & { runs: ColdIndex[] };

function costFigures(corpus: string, own: Measured, peer: Measured): Figure[] {
  const figure = (name: string, unit: string, share: number, of: (side: Measured) => number[]): Figure => ({
    name: `${corpus}: ${name}`,
    unit,
    value: percentile(of(own), 0.5),
    peer: percentile(of(peer), 0.5),
    atMost: percentile(of(peer), 0.5) * share,
  });
  return [
    figure("cold index, CPU", " s", 0.5, ({ runs }) => runs.map((run) => run.cpuSeconds)),
    figure("cold index, peak memory", " MB", 0.5, ({ runs }) => runs.map((run) => run.peakMegabytes)),
    figure("database", " MB", 0.5, ({ runs }) => runs.map((run) => run.databaseBytes / 2 ** 20)),
    figure("one changed file", " ms", 0.25, (side) => side.resyncMs),
  ];
}

function fetchCorpora(): void {
  execFileSync("bash", [join(corpusDir("codegraph"), "get.sh"), join(CACHE, "corpora")], { stdio: "inherit" });
}

async function peerFigures(scratch: string): Promise<Figure[]> {
  fetchCorpora();
  // Both sides run on one Node. Builds differ: conda-forge's has no start-up snapshot, which costs each process 0.1 s.
  process.execPath = peerNode();
  const truths = Map.groupBy(readRows<Truth>("truth.jsonl"), ({ corpus }) => corpus);
  const questions = Map.groupBy(readRows<Question>("questions.jsonl"), ({ corpus }) => corpus);
  const [own, peer, costs]: [Answers[], Answers[], Figure[]] = [[], [], []];
  for (const [corpus, rows] of truths) {
    const root = join(scratch, corpus);
    cpSync(join(CACHE, "corpora", corpus), root, { recursive: true });
    const asked = questions.get(corpus) ?? [];
    const edited = asked[0]?.gold_files[0] ?? "";
    const tasks = {
      targets: rows.map(({ target }) => target),
      queries: asked.map(({ query }) => query),
      edited,
      addition: ADDITIONS[extname(edited)] ?? "",
    };
    const [chela, rival] = [chelaOn(root, scratch), peerOn(root, scratch)];
    const [ownRuns, peerRuns]: [ColdIndex[], ColdIndex[]] = [[], []];
    // In turns, so that a change in the machine's load meets both.
    for (let i = 0; i < COLD_RUNS; i++) {
      ownRuns.push(await chela.index());
      peerRuns.push(await rival.index());
    }
    const [ownAnswers, peerAnswers] = [await chela.answer(tasks), await rival.answer(tasks)];
    own.push(ownAnswers);
    peer.push(peerAnswers);
    costs.push(...costFigures(corpus, { ...ownAnswers, runs: ownRuns }, { ...peerAnswers, runs: peerRuns }));
  }
  const [ours, theirs] = [own, peer].map((sides) =>
    accuracyOf(
      [...truths.values()].flat(),
      [...truths.keys()].flatMap((corpus) => questions.get(corpus) ?? []),
      sides,
    ),
  );
  const figure = (name: string, key: string, target: Partial<Figure>): Figure => ({
    name,
    value: ours?.[key] ?? Number.NaN,
    peer: theirs?.[key],
    ...target,
  });
  return [
    figure("callers F1", "f1", { atLeast: 0.95 }),
    figure("callers precision", "precision", { atLeast: 0.98 }),
    figure("recall on methods", "methods", { atLeast: 0.88 }),
    figure("explore: right file shown", "hit", { atLeast: 0.9 }),
    figure("explore: MRR", "mrr", { atLeast: 0.75 }),
    figure("explore: mean characters", "chars", { atMost: 10_000 }),
    ...costs,
  ];
}

/**
 * `--peer`, `--compilers`, `--renames`, `--subjects` or `--scale` runs only that part. `--tuning` takes the projects and
 * questions that are for tuning, and prints their errors. `--language=NAME` narrows `--compilers`.
 */
export default (async (args) => {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "chela-bench-")));
  const run = { scratch, tuning: args.includes("--tuning") };
  const parts = Object.entries({
    "--peer": () => peerFigures(scratch),
    "--compilers": () => compilerFigures(run, args.find((arg) => arg.startsWith("--language="))?.split("=")[1]),
    "--renames": () => {
      fetchCorpora();
      return renameFigures(run);
    },
    "--subjects": () => subjectFigures(run),
    "--scale": () => scaleFigures(scratch),
  });
  const chosen = parts.filter(([flag]) => args.includes(flag));
  const figures: Figure[] = [];
  try {
    for (const [, measure] of chosen.length > 0 ? chosen : parts) figures.push(...(await measure()));
    return figures;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}) satisfies Benchmark;
