// Callers and references against compilers, and explore against commits.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { type Answer, Graph, ProjectIndex, query } from "../../extensions/codegraph/library.ts";
import { isSynthesised } from "../../extensions/codegraph/src/query/graph.ts";
import { candidatesFor } from "../../extensions/codegraph/src/query/target.ts";
import { callsInto } from "../../extensions/codegraph/src/query/uses.ts";
import type { Figure } from "../support/figures.ts";
import { type Named, pyright, type Renamer, typescript } from "./compilers/renames.ts";
import type { Use } from "./compilers/uses.ts";
import { installedSource, sourcePackage } from "./debian.ts";
import { cached, PROJECTS, type Project } from "./projects.ts";
import { callerFigures, exploreFigures, type Match, matchCallers, type Site } from "./score.ts";
import { CACHE } from "./sides.ts";
import { LOGGED_PROJECTS, questionsOf } from "./subjects.ts";

const TARGETS_EACH = 600;
const RENAMES_EACH = 10;
const F1_TARGETS = { Java: 0.96, C: 0.99, "C++": 0.98, Rust: 0.98 };
const LIMITS = { limit: 10_000, maxChars: 24_000 };

export interface Run {
  scratch: string;
  /** Use the half that is for tuning, and print its errors. */
  tuning: boolean;
}

const at = ({ file, line }: Site): string => `${file}:${line}`;

/** A fixed sample, in an order that favours nothing. */
function sample<Item extends Named>(items: Item[], count: number): Item[] {
  const order = (item: Item): number => crc32(`${item.name} ${at(item)}`);
  return items.toSorted((a, b) => order(a) - order(b)).slice(0, count);
}

async function withIndex<T>(root: string, { scratch }: Run, use: (index: ProjectIndex) => Promise<T>): Promise<T> {
  const index = new ProjectIndex({ root, databasePath: join(scratch, `${crc32(root)}.db`) });
  return index
    .sync()
    .then(() => use(index))
    .finally(() => index.close());
}

/** What the compiler saw where the name is written, which leaves out what a macro expands to. */
async function usesIn(project: Project): Promise<Use[]> {
  const root = project.root();
  const uses = await cached(project.name, () => project.compile(root));
  return [...Map.groupBy(uses, ({ file }) => file)].flatMap(([file, inFile]) => {
    const lines = readFileSync(join(root, file), "utf8").split("\n");
    return inFile.flatMap((use) => {
      const written = /^\w+$/.test(use.name) && new RegExp(`\\b${use.name}\\b`).test(lines[use.line - 1] ?? "");
      // A function that is handed to a macro is called somewhere else.
      const isHanded =
        written && use.role === "call" && !new RegExp(`\\b${use.name}\\s*(?:[(<:]|$)`).test(lines[use.line - 1] ?? "");
      return written ? [isHanded ? { ...use, role: "value" as const } : use] : [];
    });
  });
}

/** What `callers` lists as calls, without its search for the rest. */
function callsOf(graph: Graph, { name, file, line }: Named): Site[] {
  return callsInto(graph, candidatesFor(graph, { symbol: name, file, line }).flat())
    .filter(({ basis }) => !isSynthesised(basis))
    .map((link) => ({ file: link.node.file, line: link.line }));
}

async function callerMatches(project: Project, run: Run): Promise<Match[]> {
  const uses = await usesIn(project);
  const byName = Map.groupBy(uses, ({ name }) => name);
  const definitions = uses.filter(
    ({ role, name }) => role === "definition" && byName.get(name)?.some((use) => use.role === "call"),
  );
  return withIndex(project.root(), run, async (index) => {
    const matches: Match[] = [];
    for (const { name, file, line, id, overrides } of sample(definitions, TARGETS_EACH)) {
      const namesakes = byName.get(name) ?? [];
      const answer = callsOf(new Graph(index), { name, file, line });
      // A C function may be defined once for each platform, and a file then calls its own.
      const twins = namesakes.filter((use) => use.id === id && use.role === "definition" && use.file !== file);
      const own = namesakes.filter(
        (use) => use.id === id && use.role === "call" && !twins.some((twin) => twin.file === use.file),
      );
      const neutral = [
        ...namesakes.filter((use) => overrides.includes(use.id) || use.id === id),
        // Code that was not compiled, the body of a macro, or a call that the compiler could not resolve.
        ...answer.filter((site) => !namesakes.some((use) => at(use) === at(site))),
      ];
      const callers = [...new Map(own.map((use) => [at(use), use])).values()];
      const match = matchCallers(
        { corpus: project.name, target: { name, file, line, kind: "" }, callers, neutral },
        answer,
      );
      if (run.tuning && match.wrong.length + match.missed.length > 0)
        console.error(JSON.stringify({ project: project.name, name, at: at({ file, line }), ...match }));
      matches.push(match);
    }
    return matches;
  });
}

export async function compilerFigures(run: Run, only?: string): Promise<Figure[]> {
  const figures: Figure[] = [];
  const chosen = PROJECTS.filter(
    ({ heldOut = false, language }) => heldOut !== run.tuning && (only ?? language) === language,
  );
  for (const [language, projects] of Map.groupBy(chosen, (project) => project.language)) {
    const matches: Match[] = [];
    for (const project of projects) matches.push(...(await callerMatches(project, run)));
    const { f1, precision, recall } = callerFigures(matches);
    figures.push(
      { name: `${language}: callers F1`, value: f1, atLeast: F1_TARGETS[language] },
      { name: `${language}: callers precision`, value: precision },
      { name: `${language}: callers recall`, value: recall },
    );
  }
  return figures;
}

interface Rename {
  target: Named;
  demanded: Site[];
  /** Whether the compiler looked at a place at all. */
  saw(site: Site): boolean;
}

/** A method's name is tied to those that it overrides, and to all that override those. */
async function compiledRenames(project: Project): Promise<Rename[]> {
  const uses = await usesIn(project);
  const byName = Map.groupBy(uses, ({ name }) => name);
  const defined = new Set(uses.flatMap(({ id, role }) => (role === "definition" || role === "declaration" ? id : [])));
  const candidates = uses.flatMap((target) => {
    if (target.role !== "definition") return [];
    const namesakes = byName.get(target.name) ?? [];
    const family = new Set([target.id]);
    for (const id of family)
      for (const use of namesakes)
        if (use.id === id || use.overrides.includes(id))
          for (const each of [use.id, ...use.overrides]) family.add(each);
    const demanded = namesakes.filter(({ id }) => family.has(id));
    const isOwn = [...family].every((id) => defined.has(id));
    const saw = (site: Site): boolean => namesakes.some((use) => at(use) === at(site));
    return isOwn && demanded.length > 2 ? [{ ...target, rename: { target, demanded, saw } }] : [];
  });
  return sample(candidates, RENAMES_EACH).map(({ rename }) => rename);
}

async function checkedRenames(name: string, root: string, renamer: Renamer, run: Run): Promise<Rename[]> {
  const definitions = await withIndex(root, run, async (index) =>
    new Graph(index).nodes("WHERE n.kind IN ('function', 'method', 'class', 'property') AND NOT n.bodiless"),
  );
  const named = definitions.filter((node) => /^(?!constructor$)_?[A-Za-z]\w*$/.test(node.name));
  const targets = sample(named, RENAMES_EACH * 20).map(({ name, file, line }) => ({ name, file, line }));
  const renames = await cached(`${name}-renames`, async () =>
    (await renamer(root, targets)).map((demanded, i) => ({ target: targets[i] as Named, demanded })),
  );
  const usable = renames
    .filter(({ demanded }) => demanded.length > 2)
    .map((rename) => ({ ...rename, saw: () => true }));
  return run.tuning ? usable.slice(RENAMES_EACH, RENAMES_EACH * 12) : usable.slice(0, RENAMES_EACH);
}

export async function renameFigures(run: Run): Promise<Figure[]> {
  const [rxjs, click] = [
    join(CACHE, "corpora", "rxjs"),
    installedSource("python3-click", "usr/lib/python3/dist-packages"),
  ];
  const sets: [root: string, renames: Rename[]][] = [
    [rxjs, await checkedRenames("rxjs", rxjs, typescript, run)],
    [click, await checkedRenames("click", click, pyright, run)],
  ];
  for (const project of PROJECTS.filter(({ heldOut = false }) => heldOut !== run.tuning))
    sets.push([project.root(), await compiledRenames(project)]);
  const count = { renames: 0, demanded: 0, found: 0, certain: 0, right: 0 };
  for (const [root, renames] of sets) {
    await withIndex(root, run, async (index) => {
      for (const { target, demanded, saw } of renames) {
        const { details }: Answer = await query(index, "references", { symbol: target.name, ...target, ...LIMITS });
        const [certain = [], unresolved = [], mentions = []] = [
          details.references,
          details.unresolved,
          details.mentions,
        ] as Site[][];
        const [wanted, given] = [demanded, [...certain, ...unresolved, ...mentions]].map(
          (sites) => new Set(sites.map(at)),
        ) as [Set<string>, Set<string>];
        const [missed, wrong] = [
          [...wanted.difference(given)],
          certain
            .filter(saw)
            .map(at)
            .filter((site) => !wanted.has(site)),
        ];
        if (missed.length > 0 || (run.tuning && wrong.length > 0))
          console.error(JSON.stringify({ ...target, missed, wrong }));
        count.renames++;
        count.demanded += wanted.size;
        count.found += wanted.size - missed.length;
        count.certain += certain.filter(saw).length;
        count.right += certain.filter(saw).length - wrong.length;
      }
    });
  }
  return [
    { name: "renames", value: count.renames, atLeast: 50 },
    { name: "renames: places demanded", value: count.demanded },
    { name: "renames: share of them listed", value: count.found / count.demanded, atLeast: 1 },
    { name: "renames: share of them called certain", value: count.right / count.demanded },
    { name: "renames: certain places that are demanded", value: count.right / count.certain, atLeast: 0.95 },
  ];
}

export async function subjectFigures(run: Run): Promise<Figure[]> {
  const answers: { rank: number; chars: number }[] = [];
  for (const corpus of LOGGED_PROJECTS) {
    await withIndex(sourcePackage(corpus), run, async (index) => {
      for (const question of questionsOf(corpus).filter(({ heldOut }) => heldOut !== run.tuning)) {
        const { text, files } = await query(index, "explore", { query: question.query, ...LIMITS });
        answers.push({ rank: files.findIndex((file) => question.gold_files.includes(file)) + 1, chars: text.length });
      }
    });
  }
  const { hit, mrr, chars } = exploreFigures(answers);
  return [
    { name: "commit subjects", value: answers.length },
    { name: "commit subjects: a changed file shown", value: hit, atLeast: 0.9 },
    { name: "commit subjects: MRR", value: mrr, atLeast: 0.78 },
    { name: "commit subjects: mean characters", value: chars, atMost: 6000 },
  ];
}
