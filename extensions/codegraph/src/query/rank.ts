import { type Graph, type GraphNode, isTest } from "./graph.ts";
import { matchNodes } from "./search.ts";
import { candidatesFor } from "./target.ts";
import { phrase, symbolsIn, type Term, termsOf } from "./terms.ts";

const CANDIDATE_FILES = 30;
const CANDIDATE_NODES = 30;
const RESULTS = 20;
const FILE_SHARE = 0.2;
const TEST_SHARE = 0.15;
/** Concepts "meet" when they are within this many lines. */
const WINDOW_LINES = 24;
const CO_LOCATED = 1.25;
const CONTAINERS = new Set(["class", "interface", "struct", "enum", "module", "extension"]);

/** Each signal is scaled from 0 to 1 before it is weighed. */
const WEIGHTS = { file: 1.4, meeting: 1, name: 0.7, doc: 0.25, path: 0.6, exact: 2, linked: 0.35, declaration: 0.7 };

export interface Hit {
  node: GraphNode;
  score: number;
  /** The first line of the stretch where most of the question's concepts meet. */
  focus: number;
}

type WeightedTerm = Term & { weight: number; pattern: RegExp };

function documentCount(graph: Graph, word: string): number {
  return (
    graph.db.get<{ count: number }>("SELECT count(*) AS count FROM bodies_fts WHERE bodies_fts MATCH ?", phrase(word))
      ?.count ?? 0
  );
}

/** Rare words weigh most. Code often has the initials of a phrase, as in LRU, so those that it has count too. */
function weighTerms(graph: Graph, question: string): WeightedTerm[] {
  const total = graph.fileCount();
  const words = question.toLowerCase().match(/[a-z]{3,}/g) ?? [];
  const plain = termsOf(question);
  const isTelling = (run: string[]): boolean => run.every((word) => plain.some((term) => term.word === word));
  const runs = [3, 4].flatMap((length) =>
    words.map((_, i) => words.slice(i, i + length)).filter((run) => run.length === length && isTelling(run)),
  );
  const initials = runs
    .map((run) => run.map((word) => word[0]).join(""))
    .filter((word) => !/[aeiou].|^[aeiou]/.test(word) && documentCount(graph, word) > 0);
  const terms = [...plain, ...initials.map((word) => ({ word, stem: word }))].map((term) => {
    const count = documentCount(graph, term.word);
    const [first = "", ...rest] = term.stem;
    const tail = rest.join("");
    // A word starts after a non-letter, or at a capital.
    const pattern = new RegExp(
      `(?<![A-Za-z])${term.stem}|${first.toUpperCase()}${tail}|(?<![A-Z])${term.stem.toUpperCase()}`,
      "g",
    );
    return { ...term, pattern, weight: Math.log(1 + (total - count + 0.5) / (count + 0.5)) * (count === 0 ? 0.5 : 1) };
  });
  const sum = terms.reduce((all, { weight }) => all + weight, 0);
  return terms.map((term) => ({ ...term, weight: term.weight / sum }));
}

function coverage(terms: readonly WeightedTerm[], text: string): number {
  return terms.reduce((sum, { pattern, weight }) => sum + (text.search(pattern) === -1 ? 0 : weight), 0);
}

/** For each line of a file, the terms that occur in it. */
function termsByLine(terms: readonly WeightedTerm[], source: string): Map<number, number[]> {
  const found = terms
    .flatMap(({ pattern }, term) => Array.from(source.matchAll(pattern), ({ index }) => ({ index, term })))
    .sort((a, b) => a.index - b.index);
  const lines = new Map<number, number[]>();
  let [line, end] = [1, source.indexOf("\n")];
  for (const { index, term } of found) {
    for (; end !== -1 && index > end; line++) end = source.indexOf("\n", end + 1);
    lines.set(line, [...(lines.get(line) ?? []), term]);
  }
  return lines;
}

/** The stretch of a definition where the terms weigh most. A second and third occurrence add a little. */
function bestMeeting(
  terms: readonly WeightedTerm[],
  lines: Map<number, number[]>,
  from: number,
  to: number,
): { score: number; focus: number } {
  const counts = terms.map(() => 0);
  let best = { score: 0, focus: from };
  for (let line = from; line <= to; line++) {
    for (const term of line - WINDOW_LINES >= from ? (lines.get(line - WINDOW_LINES) ?? []) : [])
      (counts[term] as number)--;
    if (!lines.has(line)) continue;
    for (const term of lines.get(line) ?? []) (counts[term] as number)++;
    const score = terms.reduce(
      (sum, { weight }, i) => sum + (weight * (counts[i] as number)) / ((counts[i] as number) + 0.5),
      0,
    );
    if (score > best.score) best = { score, focus: Math.max(from, line - WINDOW_LINES + 3) };
  }
  return best;
}

/** The definitions that the question names. One with few namesakes counts most, and so does one beside another. */
function namedNodes(graph: Graph, question: string): Map<number, { node: GraphNode; strength: number }> {
  const named = new Map<number, { node: GraphNode; strength: number }>();
  for (const symbol of symbolsIn(question)) {
    const whole = candidatesFor(graph, { symbol });
    const groups = whole.length > 0 ? whole : candidatesFor(graph, { symbol: symbol.split(/\.|::/).at(-1) ?? symbol });
    const distinctness = /^[A-Z][a-z]+$/.test(symbol) && symbol !== question.trim() ? 0.3 : 1;
    for (const node of groups.length > 30 ? [] : groups.flat())
      named.set(node.id, { node, strength: (distinctness * (node.bodiless ? 0.7 : 1)) / groups.length ** 0.25 });
  }
  for (const together of Map.groupBy(named.values(), ({ node }) => node.file).values())
    if (new Set(together.map(({ node }) => node.name)).size > 1)
      for (const each of together) each.strength *= CO_LOCATED;
  // A name that only passes another on, as in a public facade, leads to the definition behind it.
  for (const { node, strength } of [...named.values()]) {
    const behind = graph
      .links("from", node.id, ["references", "calls"])
      .filter((link) => node.kind === "variable" && link.node.name === node.name);
    for (const link of behind) named.set(link.node.id, { node: link.node, strength: strength * 1.1 });
    if (behind.length > 0) named.set(node.id, { node, strength: strength * 0.5 });
  }
  return named;
}

/** A strong hit lends some of its score to what it calls and uses, where the work is often done. */
function widen(graph: Graph, hits: Map<number, Hit>, scoreFile: (file: string) => void): void {
  const leaders = [...hits.values()].sort((a, b) => b.score - a.score).slice(0, 3);
  const bonuses = new Map<number, number>();
  for (const leader of leaders) {
    const links = graph.links("from", leader.node.id, ["calls", "references", "contains"]).slice(0, 40);
    for (const { node, kind } of links) {
      if (kind === "calls" && links.length <= 12) scoreFile(node.file);
      const share = (kind === "references" ? 0.5 : 1) * (leader.score / (leaders[0]?.score ?? 1));
      if (node.id !== leader.node.id) bonuses.set(node.id, Math.max(bonuses.get(node.id) ?? 0, share));
    }
  }
  for (const [id, share] of bonuses) {
    const hit = hits.get(id);
    if (hit)
      hit.score = Math.max(
        hit.score,
        Math.min(hit.score * (1 + WEIGHTS.linked * share), (leaders[0]?.score ?? 0) * 0.99),
      );
  }
}

function diversify(hits: Hit[], wantsTests: boolean): Hit[] {
  const kept: Hit[] = [];
  for (const hit of hits.sort((a, b) => b.score - a.score)) {
    const { file, startLine, endLine, qualifiedName } = hit.node;
    const inFile = kept.filter(({ node }) => node.file === file);
    const repeats = inFile.some(
      ({ node, focus }) =>
        node.qualifiedName === qualifiedName ||
        (node.startLine <= endLine && startLine <= node.endLine && Math.abs(focus - hit.focus) < WINDOW_LINES),
    );
    const tooManyTests =
      !wantsTests && isTest(file) && kept.filter(({ node }) => isTest(node.file)).length >= RESULTS * TEST_SHARE;
    if (!repeats && !tooManyTests && inFile.length < RESULTS * FILE_SHARE && kept.push(hit) >= RESULTS) break;
  }
  return kept;
}

/** The definitions that best answer a question, best first. */
export function rank(graph: Graph, question: string): Hit[] {
  const terms = weighTerms(graph, question);
  if (terms.length === 0) return [];
  const anyTerm = terms
    .map(({ word, stem }) => (stem.length > 4 ? `${phrase(word)} OR ${phrase(stem)}*` : phrase(word)))
    .join(" OR ");
  const sql =
    "SELECT path, -rank AS score FROM bodies_fts JOIN files ON id = bodies_fts.rowid WHERE bodies_fts MATCH ? ORDER BY rank, path LIMIT 500";
  const files = graph.db.all<{ path: string; score: number }>(sql, terms.map(({ word }) => phrase(word)).join(" OR "));
  const fileScores = new Map(files.map(({ path, score }) => [path, score / (files[0]?.score || 1)]));
  const named = namedNodes(graph, question);
  const wantsTests = /\b(?:tests|test cases?|tested|specs?)\b/i.test(question);

  const hits = new Map<number, Hit>();
  const scored = new Set<string>();
  function scoreFile(file: string): void {
    if (scored.has(file)) return;
    scored.add(file);
    const lines = termsByLine(terms, graph.source(file));
    const base =
      WEIGHTS.file * (fileScores.get(file) ?? 0) + WEIGHTS.path * coverage(terms, file.split("/").slice(-2).join("/"));
    const defined = graph.nodesIn(file);
    // A script may have all its code outside any definition.
    const whole = graph.nodes("WHERE f.path = ? AND n.ordinal = 0", file);
    for (const node of [...defined, ...whole]) {
      const meeting = bestMeeting(terms, lines, node.startLine, node.endLine);
      const strength = named.get(node.id)?.strength ?? 0;
      const name = node.kind === "file" ? 0 : (coverage(terms, node.name) + coverage(terms, node.qualifiedName)) / 2;
      const own = WEIGHTS.meeting * meeting.score + WEIGHTS.name * name + WEIGHTS.doc * coverage(terms, node.doc);
      const isCode =
        !node.bodiless &&
        !CONTAINERS.has(node.kind) &&
        node.kind !== "file" &&
        node.kind !== "type" &&
        node.endLine > node.line;
      const score =
        ((base + own) * (isCode ? 1 : WEIGHTS.declaration) + WEIGHTS.exact * strength) *
        (isTest(file) && !wantsTests ? 0.6 : 1);
      if (own + strength > 0)
        hits.set(node.id, {
          node,
          score,
          focus: strength > 0 && node.endLine - node.line < 150 ? node.line : meeting.focus,
        });
    }
  }

  for (const { node } of named.values()) scoreFile(node.file);
  for (const { path } of files.slice(0, CANDIDATE_FILES)) scoreFile(path);
  for (const node of matchNodes(graph, anyTerm, CANDIDATE_NODES)) scoreFile(node.file);
  widen(graph, hits, scoreFile);
  return diversify([...hits.values()], wantsTests);
}
