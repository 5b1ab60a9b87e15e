import { isStopWord } from "../../../../core/lib/index.ts";
import { FUNCTION_KINDS, TYPE_KINDS } from "../extract/facts.ts";
import { type Graph, type GraphNode, standingOf } from "./graph.ts";
import { candidatesFor, preferring } from "./target.ts";
import { symbolsIn, tokensOf } from "./terms.ts";

const MAX_NAMESAKES = 30;
const MAX_SYMBOLS = 12;
const CO_LOCATED = 1.25;

export interface Named {
  node: GraphNode;
  /** The word of the question that names it. */
  symbol: string;
  /** How likely it is to be meant, from 0 to about 1. */
  strength: number;
  /** The question asks for it, and does not only speak of it. */
  isAsked: boolean;
  /** Its file has another definition that the question names. */
  hasCompany?: boolean;
}

function definitionsOf(graph: Graph, symbol: string): GraphNode[][] {
  const whole = candidatesFor(graph, { symbol }).filter(([node]) => node?.kind !== "file");
  const last = symbol.split(/\.|::|#/).at(-1) ?? symbol;
  // `parser.c` is a file, and `ctx.invoke` a method.
  return whole.length > 0 || last === symbol || last.length < 4 ? whole : candidatesFor(graph, { symbol: last });
}

/** The definitions that a question names. One with few namesakes counts most, and so does one beside another. */
export function namedIn(graph: Graph, question: string): Map<number, Named> {
  const tokens = tokensOf(question).filter((token) => !isStopWord(token.toLowerCase()) || token === question.trim());
  const written = symbolsIn(question);
  // In a bare list of names, a plain word is a name too.
  const isList =
    tokens.length <= MAX_SYMBOLS &&
    (written.length > 0 || tokens.length === 1) &&
    tokens.every((token) => definitionsOf(graph, token).length > 0);
  const symbols = (isList ? tokens : written).slice(0, MAX_SYMBOLS);
  const named = new Map<number, Named>();
  for (const symbol of symbols) {
    const isInNamedType = ([node]: GraphNode[]): boolean =>
      symbols.some((owner) => node?.qualifiedName.endsWith(`${owner}.${symbol}`));
    const groups = preferring(
      preferring(definitionsOf(graph, symbol), isInNamedType),
      ([node]) => standingOf(node?.file ?? "") === 0,
    );
    const isWord = !isList && /^[A-Z][a-z]+$/.test(symbol) && !question.includes(`\`${symbol}`);
    for (const node of groups.length > MAX_NAMESAKES
      ? []
      : groups.flatMap((group) => preferring(group, (each) => !each.bodiless))) {
      const isCode =
        FUNCTION_KINDS.has(node.kind) ||
        TYPE_KINDS.has(node.kind) ||
        (node.kind === "variable" && node.endLine > node.line);
      const strength =
        ((isWord ? 0.3 : 1) * (isCode || isList ? 1 : 0.3) * (node.bodiless ? 0.7 : 1)) / groups.length ** 0.25;
      named.set(node.id, {
        node,
        symbol,
        strength,
        isAsked: isList || (isCode && !isWord && !(node.kind === "type" && node.endLine === node.line)),
      });
    }
  }
  for (const together of Map.groupBy(named.values(), ({ node }) => node.file).values())
    if (new Set(together.map(({ node }) => node.name)).size > 1)
      for (const each of together) Object.assign(each, { strength: each.strength * CO_LOCATED, hasCompany: true });
  // A name that only passes another on, as in a public facade, leads to the definition behind it.
  for (const each of [...named.values()].filter(({ node }) => node.kind === "variable")) {
    const behind = graph
      .links("from", each.node.id, ["references", "calls"])
      .filter(({ node }) => node.name === each.node.name);
    for (const { node } of behind) named.set(node.id, { ...each, node, strength: 1.1, isAsked: true });
    if (behind.length > 0) Object.assign(each, { strength: each.strength / 2, isAsked: false });
  }
  return named;
}
