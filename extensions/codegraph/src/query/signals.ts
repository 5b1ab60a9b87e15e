// The evidence that a definition answers a question. Each signal runs from 0 to about 1.
import { prefixOf, stemOf } from "../../../../core/lib/index.ts";
import { type Clues, coverage, Matches } from "./clues.ts";
import { isConstructor } from "./family.ts";
import { type Graph, type GraphNode, isExample, isTest } from "./graph.ts";
import type { Named } from "./named.ts";
import { matchNodes } from "./search.ts";
import { areaOf, formsOf, partsOf, phrase } from "./terms.ts";
import { readEach } from "./text-search.ts";

const CANDIDATES = { byText: 30, byDefinition: 30, byPath: 10, byLiteral: 10 };
const GENERATED =
  /\bdo not (?:edit|modify)\b|@generated|\b(?:auto-?|automatically )generated\b|\bgenerated (?:automatically|by|from)\b/i;
/** Comments and docstrings, roughly. They speak of many things that their code does not do. */
const PROSE = /"""[\s\S]*?"""|\/\*[\s\S]*?\*\/|(?<=^|\s)(?:\/\/|#[ :]).*/gm;
const MOST = 0.7;
const LONG_CLASS_LINES = 80;
const COMMENT_LINES = 20;
const DECLARATIONS = new Set(["class", "interface", "struct", "enum", "module", "extension", "type", "file"]);

export interface Question {
  text: string;
  clues: Clues;
  named: Map<number, Named>;
  /** The folder that it is about, if not the whole project. */
  within?: string;
}

export interface Candidate {
  node: GraphNode;
  /** The first line of the stretch where most of the question's words meet. */
  focus: number;
  signals: ReturnType<typeof fileSignals> & ReturnType<typeof ownSignals>;
}

type FileMatches = Record<keyof Clues | "wordsInCode" | "pairsInCode", Matches>;

/** The share of a name's own words that the question has. */
function shareAsked({ clues }: Question, name: string): number {
  const words = partsOf(name);
  const asked = words.filter((word) =>
    clues.words.some(({ stem }) => stem === prefixOf(word) || (stem.length > 3 && word.includes(stem))),
  );
  return asked.length / Math.max(1, words.length);
}

function pathSignals(question: Question, file: string) {
  const parts = file.toLowerCase().split("/");
  const name = parts.at(-1) ?? "";
  const stem = name.replace(/\.\w+$/, "");
  const written = question.text.toLowerCase().match(/[\w.-]*\w/g) ?? [];
  const [area, inPath] = [areaOf(question.text).map(stemOf), partsOf(file).map(stemOf)];
  const isWritten = (part: string): boolean => written.some((word) => word === part);
  // A project often starts each file's name alike, and people leave that out.
  const ending = Math.max(
    0,
    ...written.map((word) => (word.length > 2 && stem.endsWith(word) ? word.length / stem.length : 0)),
  );
  return {
    areaWords: area.filter((word) => inPath.includes(word)).length / Math.max(1, area.length),
    areaNamed: Number(area.length > 0 && ` ${inPath.join(" ")} `.includes(` ${area.join(" ")} `)),
    pathWords: coverage(question.clues.words, parts.slice(-3).join("/")),
    fileNameAsked: shareAsked(question, (file.split("/").at(-1) ?? "").replace(/\.\w+$/, "")),
    pathPairs: coverage(question.clues.pairs, parts.slice(-2).join(" ")),
    fileNamed: Number(isWritten(name)),
    stemNamed: ending,
    folderNamed: Number(parts.slice(-3, -1).some(isWritten)),
  };
}

function fileSignals(question: Question, file: string, source: string, matches: FileMatches, relevance: number) {
  const wantsTests = /\b(?:tests?|tested|specs?)\b/i.test(question.text);
  return {
    ...pathSignals(question, file),
    relevance,
    fileWords: matches.words.mass(0.5),
    fileTopic: matches.words.mass(10),
    filePairs: matches.pairs.mass(1),
    fileLiterals: matches.literals.mass(1),
    generated: Number(GENERATED.test(source.slice(0, 1000))),
    size: Math.log2(1 + source.length / 1000) / 8,
    aside: Number((isTest(file) && !wantsTests) || (isExample(file) && !/example|demo|doc|bench/i.test(question.text))),
  };
}

function ownSignals(question: Question, node: GraphNode, matches: FileMatches, words: number) {
  const { clues, named } = question;
  const [isFile, { startLine, endLine }] = [node.kind === "file", node];
  const owner = named
    .values()
    .find((each) => each.node.file === node.file && node.qualifiedName === `${each.node.qualifiedName}.${node.name}`);
  return {
    words,
    pairs: matches.pairs.meeting(startLine, endLine).score,
    wordsInCode: matches.wordsInCode.meeting(startLine, endLine).score,
    pairsInCode: matches.pairsInCode.meeting(startLine, endLine).score,
    literals: matches.literals.meeting(startLine, endLine).score,
    nameWords: isFile ? 0 : (coverage(clues.words, node.name) + coverage(clues.words, node.qualifiedName)) / 2,
    doc: coverage(clues.words, node.doc),
    named: named.get(node.id)?.strength ?? (owner?.strength ?? 0) * MOST,
    declaration: Number(
      Boolean(node.bodiless) ||
        DECLARATIONS.has(node.kind) ||
        node.kind === "field" ||
        isConstructor(node) ||
        endLine === node.line,
    ),
  };
}

function startWithComment({ startLine }: GraphNode, lines: readonly string[]): number {
  let start = startLine;
  while (startLine - start < COMMENT_LINES && /^\s*(?:\/[/*]|\*|# |--)/.test(lines[start - 2] ?? "")) start--;
  return start;
}

/** Stands for a file that is not indexed yet. */
function wholeFile(file: string, source: string, id: number): GraphNode {
  const lines = { line: 1, startLine: 1, endLine: source.trimEnd().split("\n").length };
  const blank = { language: "", bodiless: 0, signature: "", doc: "", overload: "" };
  return { id, kind: "file", name: file, qualifiedName: file, file, ...lines, ...blank };
}

function candidatesIn(
  question: Question,
  file: string,
  source: string,
  nodes: GraphNode[],
  relevance: number,
): Candidate[] {
  const { clues, named } = question;
  const code = source.replace(PROSE, (prose) => prose.replace(/[^\n]+/g, ""));
  const matches = {
    words: new Matches(clues.words, source),
    pairs: new Matches(clues.pairs, source),
    literals: new Matches(clues.literals, source),
    wordsInCode: new Matches(clues.words, code),
    pairsInCode: new Matches(clues.pairs, code),
  };
  const shared = fileSignals(question, file, source, matches, relevance);
  const lines = source.split("\n");
  const related = nodes.flatMap((node) => {
    const { score, focus } = matches.words.meeting(startWithComment(node, lines), node.endLine);
    const isRelated = score > 0 || named.has(node.id) || node.kind === "file";
    return isRelated ? [{ node, focus, signals: { ...shared, ...ownSignals(question, node, matches, score) } }] : [];
  });
  // A file or a class stands for itself only where none of its parts has most of what it has.
  const isOutdone = ({ node, signals }: Candidate): boolean =>
    DECLARATIONS.has(node.kind) &&
    !named.get(node.id)?.isAsked &&
    related.some(
      (part) =>
        part.node !== node &&
        part.node.kind !== "file" &&
        (node.kind === "file" || part.node.qualifiedName.startsWith(`${node.qualifiedName}.`)) &&
        part.signals.words >
          signals.words * (node.kind !== "file" && node.endLine - node.line > LONG_CLASS_LINES ? 0 : MOST),
    );
  return related.filter((candidate) => !isOutdone(candidate));
}

const best = (scores: Iterable<readonly [string, number]>, count: number): string[] =>
  [...scores]
    .filter(([, score]) => score > 0)
    .sort((a, b) => b[1] - a[1])
    .slice(0, count)
    .map(([file]) => file);

/** The definitions worth ranking: those in the files whose text, names or path fit the question. */
export function candidatesOf(graph: Graph, question: Question): Candidate[] {
  const { clues, named, within } = question;
  const prefix = within ? `${within}/` : "";
  const anyWord = clues.words.map(formsOf);
  const search = (terms: string[]): { path: string; score: number }[] =>
    terms.length === 0
      ? []
      : graph.db.all(
          `SELECT path, -rank AS score FROM bodies_fts JOIN files ON id = bodies_fts.rowid
           WHERE bodies_fts MATCH ? AND instr(path, ?) = 1 ORDER BY rank, path LIMIT 500`,
          terms.join(" OR "),
          prefix,
        );
  const found = search(anyWord);
  const relevance = new Map(found.map(({ path, score }) => [path, score / (found[0]?.score || 1)]));
  const { unparsed } = graph.index;
  const fitOfPath = (file: string): number =>
    Object.values(pathSignals(question, file)).reduce((sum, each) => sum + each);
  const waiting = [...unparsed].sort((a, b) => coverage(clues.words, b) - coverage(clues.words, a));
  readEach(graph, waiting, (file, text) => relevance.set(file, coverage(clues.words, text)));

  const files = new Set([
    ...Array.from(named.values(), ({ node }) => node.file),
    ...best(relevance, CANDIDATES.byText),
    ...best(
      Array.from(relevance.keys(), (file) => [file, fitOfPath(file)] as const),
      CANDIDATES.byPath,
    ),
    ...search(clues.literals.map(({ text }) => phrase(text)))
      .slice(0, CANDIDATES.byLiteral)
      .map(({ path }) => path),
    ...matchNodes(graph, anyWord.join(" OR "), CANDIDATES.byDefinition).map(({ file }) => file),
  ]);
  return [...files]
    .filter((file) => file.startsWith(prefix))
    .flatMap((file, i) => {
      const source = graph.source(file);
      // The file itself is among them, since a script may have all its code outside any definition.
      const nodes = unparsed.has(file) ? [wholeFile(file, source, -1 - i)] : graph.nodes("WHERE f.path = +?", file);
      return candidatesIn(question, file, source, nodes, relevance.get(file) ?? 0);
    });
}
