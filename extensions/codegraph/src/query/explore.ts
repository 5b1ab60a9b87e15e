import { isStopWord } from "../../../../core/lib/index.ts";
import { TYPE_KINDS } from "../extract/facts.ts";
import { describe, numbered, numberedLine, summaryOf } from "./format.ts";
import type { Answer, Graph, GraphNode } from "./graph.ts";
import { type Hit, rank } from "./rank.ts";
import { tokensOf } from "./terms.ts";

/** The usual size of an answer, and what its best hit, one close to that, and each further one may take of it. */
const CHARS = { usual: 7000, best: 3200, close: 1500, further: 450, footer: 500, least: 250 };
/** A definition this much over its allowance is still shown whole, since a cut one costs another call. */
const GRACE = 1.5;
const MAX_FILES = 10;
const MAX_CLOSE = 3;
/** In points below the best hit. Past the second, a hit is not worth its tokens: the question is answered. */
const [CLOSE, WORTH_SHOWING] = [1.5, 8];
/** Of a name that many definitions have, only the likeliest are meant. */
const MAX_NAMESAKES = 3;
const LONG_LINE_CHARS = 2000;

export interface ExploreArgs {
  query: string;
  /** What the window and the host allow. */
  maxChars: number;
  /** Below 1 under context pressure. */
  share?: number;
  /** The folder to keep to. */
  within?: string;
  /** Earlier outputs that the model can still read. */
  inView?: string[];
}

const contains = (outer: GraphNode, inner: GraphNode): boolean =>
  outer.file === inner.file && outer.startLine <= inner.startLine && inner.endLine <= outer.endLine;
const sizeOf = (lines: readonly string[]): number => lines.reduce((sum, line) => sum + line.length + 1, 0);
const withoutNumbers = (text: string): string => text.replace(/^ *\d+\t|\r/gm, "");

/** The answer as it is put together. */
class Page {
  readonly shown: Hit[] = [];
  readonly #whole: GraphNode[] = [];
  readonly #sections = new Map<string, string[]>();
  readonly #graph: Graph;
  readonly #inView: string[];
  size = 0;

  constructor(graph: Graph, inView: string[]) {
    this.#graph = graph;
    this.#inView = inView.map(withoutNumbers);
  }

  get files(): string[] {
    return [...this.#sections.keys()];
  }

  get sections(): string[] {
    return Array.from(this.#sections, ([file, parts]) => [`## ${file}`, ...parts].join("\n"));
  }

  /** Whether some of it is on the page already, or all. */
  has({ node }: Hit): boolean {
    return (
      this.#whole.some((each) => contains(each, node) || contains(node, each)) ||
      this.shown.some((hit) => hit.node.id === node.id)
    );
  }

  /** Adds all of a definition, if that takes no more than `maxChars`. */
  addWhole(hit: Hit, maxChars: number): boolean {
    const { file, startLine, endLine } = hit.node;
    const lines = this.#unlessInView(
      Array.from({ length: endLine - startLine + 1 }, (_, i) =>
        numberedLine(this.#graph, file, startLine + i, LONG_LINE_CHARS),
      ),
    );
    if (sizeOf(lines) > maxChars) return false;
    this.#whole.push(hit.node);
    this.#add(hit, lines);
    return true;
  }

  /** Adds its first line, and the stretch that answers. */
  addPart(hit: Hit, maxChars: number, focus = hit.focus): void {
    const { file, line, endLine, kind } = hit.node;
    const isAtStart = focus <= line + 3;
    const head = isAtStart || kind === "file" ? [] : [numberedLine(this.#graph, file, line), "…"];
    const body = numbered(this.#graph, file, isAtStart ? line : focus - 1, endLine, maxChars - sizeOf(head));
    const rest = body.at(-1)?.startsWith("…") ? body.splice(-1) : [];
    this.#add(hit, [...head, ...this.#unlessInView(body), ...rest]);
  }

  #unlessInView(lines: string[]): string[] {
    const source = lines.length > 2 ? withoutNumbers(lines.join("\n")) : undefined;
    if (!source || !this.#inView.some((text) => text.includes(source))) return lines;
    return [
      `Lines ${Number.parseInt(lines[0] ?? "", 10)}-${Number.parseInt(lines.at(-1) ?? "", 10)} are unchanged, and in view above.`,
    ];
  }

  #add(hit: Hit, lines: string[]): void {
    const { file, qualifiedName, kind } = hit.node;
    const text = [...(kind === "file" ? [] : [`### ${qualifiedName} (${kind})`]), ...lines].join("\n");
    this.#sections.set(file, [...(this.#sections.get(file) ?? []), text]);
    this.shown.push(hit);
    this.size += text.length + file.length + 6;
  }
}

/** What is named comes first, and whole, for as long as the host lets it through. */
function addAsked(page: Page, asked: Hit[], hardLimit: number, isBareList: boolean): void {
  const likeliest = [...Map.groupBy(asked, ({ named }) => named?.symbol).values()].flatMap((hits) => {
    const names = [...new Set(hits.map(({ node }) => `${node.file} ${node.qualifiedName}`))].slice(0, MAX_NAMESAKES);
    return hits.filter(({ node }) => names.includes(`${node.file} ${node.qualifiedName}`));
  });
  // A type that is named beside one of its members only says whose member is meant.
  const isType = ({ node }: Hit): boolean => TYPE_KINDS.has(node.kind);
  const wanted = likeliest.filter(
    (hit) => !isType(hit) || !likeliest.some((other) => other !== hit && contains(hit.node, other.node)),
  );
  const tooLong: Hit[] = [];
  for (const hit of wanted.sort((a, b) => Number(isType(a)) - Number(isType(b)))) {
    const room = hardLimit - page.size - 200;
    // In a question about a large class, the members that answer are worth more than all of it.
    const isTopic = isType(hit) && !isBareList;
    if (!page.has(hit) && !page.addWhole(hit, isTopic ? Math.min(room, CHARS.usual) : room) && !isTopic)
      tooLong.push(hit);
  }
  for (const [i, hit] of tooLong.entries()) {
    const room = (hardLimit - page.size) / (tooLong.length - i) - 200;
    if (room >= CHARS.least) page.addPart(hit, room, hit.node.line);
  }
}

function addRanked(page: Page, hits: Hit[], ceiling: number): void {
  const best = hits[0]?.score ?? 0;
  const fresh = hits.filter((hit) => !page.has(hit) && hit.score >= best - WORTH_SHOWING);
  const isLead = (hit: Hit): boolean =>
    !page.files.includes(hit.node.file) && fresh.find(({ node }) => node.file === hit.node.file) === hit;
  const leads = fresh.filter(isLead).slice(0, MAX_FILES);
  // The few that are about as good as the best get room to be whole. Then each further file has a short say.
  const close = fresh.filter((hit) => hit.score >= best - CLOSE).slice(0, MAX_CLOSE);
  const further = leads.filter((hit) => !close.includes(hit));
  for (const hit of [...close, ...further]) {
    const room = ceiling - page.size - 100;
    const spare = room - (close.includes(hit) ? Math.min(further.length * CHARS.further, ceiling / 3) : 0);
    const whole = page.size === 0 ? CHARS.best : close.includes(hit) ? CHARS.close : CHARS.further * GRACE;
    if (room < CHARS.least) return;
    if (page.has(hit) || page.addWhole(hit, Math.min(spare, whole))) continue;
    page.addPart(hit, Math.min(room, page.size === 0 ? Math.min(CHARS.close, ceiling / 3) : CHARS.further));
  }
}

function footerOf(others: Hit[]): string[] {
  const all = [...new Set(others.filter(({ node }) => node.kind !== "file").map(({ node }) => describe(node)))];
  const named = all.filter((_, i) => all.slice(0, i + 1).join("; ").length < CHARS.footer - 40);
  const more = all.length > named.length ? `; and ${all.length - named.length} more` : "";
  return named.length > 0 ? [`Also related: ${named.join("; ")}${more}`] : [];
}

export function explore(graph: Graph, { query, maxChars, share = 1, within, inView = [] }: ExploreArgs): Answer {
  const { asked, hits } = rank(graph, query, within);
  const page = new Page(graph, inView);
  const hardLimit = maxChars - CHARS.footer;
  const isBareList = tokensOf(query).every(
    (token) => isStopWord(token) || asked.some(({ named }) => named?.symbol === token),
  );
  addAsked(page, asked, hardLimit, isBareList);
  const hasAnswered = isBareList && page.size > 0;
  // A named class that is too long to show is shown by its members.
  const parts = hits.filter(
    (hit) => !asked.includes(hit) || !hits.some((other) => other !== hit && contains(hit.node, other.node)),
  );
  if (!hasAnswered) addRanked(page, parts, Math.min(hardLimit, CHARS.usual * share));
  const text =
    hits.length > 0
      ? [...page.sections, ...footerOf([...asked, ...hits].filter((hit) => !page.has(hit)))].join("\n\n")
      : `Nothing in the project matches "${query.slice(0, 200)}". Try other words, or a symbol's name.`;
  const { files } = page;
  const strength = Math.max(
    0,
    ...[...asked, ...hits].map(({ signals }) => signals.words + signals.named + signals.nameWords),
  );
  return { text, details: { files, symbols: hits.map(({ node }) => summaryOf(node)) }, files, strength };
}
