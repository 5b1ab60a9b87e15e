import { cluesIn, WINDOW_LINES } from "./clues.ts";
import { type Graph, type GraphNode, isTest } from "./graph.ts";
import { type Named, namedIn } from "./named.ts";
import { type Candidate, candidatesOf } from "./signals.ts";

const RESULTS = 20;
const FILE_SHARE = 0.2;
const TEST_SHARE = 0.15;
/** What a definition gains when a leading one calls it, since the work is often done there. */
const LINKED = 0.8;

/** Fitted to the tuning half of the benchmark's questions. A point more makes a hit e times as likely to be right. */
export const WEIGHTS: Candidate["signals"] = {
  areaWords: 2.1,
  areaNamed: 1.7,
  pathWords: 3.9,
  fileNameAsked: 0.7,
  pathPairs: 2,
  fileNamed: 4.4,
  stemNamed: 0.9,
  folderNamed: 0.7,
  relevance: 3.1,
  fileWords: 1.3,
  fileTopic: 1.7,
  filePairs: 2,
  fileLiterals: 1,
  generated: -5.5,
  size: 1.8,
  aside: -1.3,
  words: 3.2,
  pairs: 0.9,
  wordsInCode: 2.4,
  pairsInCode: 1.2,
  literals: 0.5,
  nameWords: 1.6,
  doc: 0.7,
  named: 2.3,
  declaration: -0.7,
};

export interface Hit extends Candidate {
  score: number;
  /** Set when the question names it. */
  named?: Named;
}

const byScore = (a: Hit, b: Hit): number => b.score - a.score;
const overlaps = (a: GraphNode, b: GraphNode): boolean => a.startLine <= b.endLine && b.startLine <= a.endLine;

function widen(graph: Graph, hits: Hit[]): void {
  const leaders = hits.toSorted(byScore).slice(0, 3);
  const called = new Set(
    leaders.flatMap(({ node }) => graph.links("from", node.id, ["calls"]).map((link) => link.node.id)),
  );
  const ceiling = leaders.at(-1)?.score ?? 0;
  for (const hit of hits)
    if (called.has(hit.node.id) && hit.score < ceiling) hit.score = Math.min(hit.score + LINKED, ceiling - 0.01);
}

function diversify(hits: Hit[]): Hit[] {
  const kept: Hit[] = [];
  for (const hit of hits) {
    const inFile = kept.filter(({ node }) => node.file === hit.node.file);
    const repeats = inFile.some(
      ({ node, focus, named }) =>
        node.qualifiedName === hit.node.qualifiedName ||
        (overlaps(node, hit.node) && !named?.isAsked && Math.abs(focus - hit.focus) < WINDOW_LINES),
    );
    const isSpareTest =
      hit.signals.aside > 0 &&
      isTest(hit.node.file) &&
      kept.filter(({ node }) => isTest(node.file)).length >= RESULTS * TEST_SHARE;
    if (!repeats && !isSpareTest && inFile.length < RESULTS * FILE_SHARE && kept.push(hit) >= RESULTS) break;
  }
  return kept;
}

/** The definitions that a question asks for by name, and those that best answer it. Both best first. */
export function rank(graph: Graph, text: string, within?: string): { asked: Hit[]; hits: Hit[] } {
  const clues = cluesIn(graph, text);
  if (clues.words.length === 0) return { asked: [], hits: [] };
  const named = namedIn(graph, text);
  const weights = Object.entries(WEIGHTS) as [keyof typeof WEIGHTS, number][];
  const hits = candidatesOf(graph, { text, clues, named, within }).map((candidate) => ({
    ...candidate,
    named: named.get(candidate.node.id),
    score: weights.reduce((sum, [signal, weight]) => sum + weight * candidate.signals[signal], 0),
  }));
  if (!graph.isPartial) widen(graph, hits);
  hits.sort(byScore);
  // Of namesakes, the one beside another named definition is meant.
  const asked = hits
    .filter((hit) => hit.named?.isAsked)
    .sort((a, b) => Number(b.named?.hasCompany ?? 0) - Number(a.named?.hasCompany ?? 0));
  return { asked, hits: diversify(hits) };
}
