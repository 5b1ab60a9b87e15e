import { describe, numbered, numberedLine, summaryOf } from "./format.ts";
import type { Answer, Graph } from "./graph.ts";
import { type Hit, rank } from "./rank.ts";

/** By the project's size in files: the most characters, and the most files. */
const BUDGETS = [
  { below: 150, chars: 13_000, files: 4 },
  { below: 500, chars: 17_000, files: 6 },
  { below: 2000, chars: 20_000, files: 7 },
  { below: Infinity, chars: 24_000, files: 8 },
] as const;
/** A hit below this share of the best is not worth its tokens: the question is answered. */
const WORTH_SHOWING = 0.4;
const SAME_FILE_WORTH = 0.85;
const FOOTER_CHARS = 600;
const MIN_EXCERPT_CHARS = 300;

export interface ExploreArgs {
  query: string;
  /** What the window and the host allow. */
  maxChars: number;
  /** Below 1 under context pressure. */
  share?: number;
}

/** The whole definition if it fits, else its first line and the stretch that answers. */
function excerpt(graph: Graph, { node, focus }: Hit, maxChars: number): string[] {
  const { file, line, startLine, endLine } = node;
  const whole = numbered(graph, file, startLine, endLine, maxChars);
  if (!whole.at(-1)?.startsWith("…")) return whole;
  if (focus <= line + 3) return numbered(graph, file, line, endLine, maxChars);
  const head = node.kind === "file" ? [] : [numberedLine(graph, file, line), "…"];
  return [...head, ...numbered(graph, file, focus, endLine, maxChars - head.join().length)];
}

export function explore(graph: Graph, { query, maxChars, share = 1 }: ExploreArgs): Answer {
  const size = graph.fileCount();
  const budget = BUDGETS.find(({ below }) => size < below) ?? BUDGETS[3];
  const ceiling = Math.min(budget.chars * share, maxChars);
  const hits = rank(graph, query);
  const best = hits[0]?.score ?? 0;

  const sections = new Map<string, { line: number; text: string }[]>();
  const shown = new Set<Hit>();
  let room = ceiling - FOOTER_CHARS;
  // Each file's best comes first, so that one file cannot crowd the others out.
  const leads = hits
    .filter((hit) => hits.find(({ node }) => node.file === hit.node.file) === hit)
    .slice(0, budget.files);
  const seconds = hits.filter(
    (hit) =>
      !leads.includes(hit) &&
      hit.score >= best * SAME_FILE_WORTH &&
      leads.slice(0, 2).some(({ node }) => node.file === hit.node.file),
  );
  for (const hit of [...leads.filter(({ score }) => score >= best * WORTH_SHOWING), ...seconds.slice(0, 3)]) {
    const allowance = Math.min(
      room - 200,
      shown.size === 0 ? Math.max(ceiling * 0.22, 1500) : Math.max(ceiling * 0.075, 800),
    );
    if (allowance < MIN_EXCERPT_CHARS) break;
    const { file, qualifiedName, kind, line } = hit.node;
    const text = [
      ...(kind === "file" ? [] : [`### ${qualifiedName} (${kind})`]),
      ...excerpt(graph, hit, allowance),
    ].join("\n");
    sections.set(file, [...(sections.get(file) ?? []), { line, text }]);
    shown.add(hit);
    room -= text.length + file.length + 8;
  }

  const others = hits.filter((hit) => !shown.has(hit) && hit.node.kind !== "file").map(({ node }) => describe(node));
  const named = others.filter((_, i) => others.slice(0, i + 1).join("; ").length < FOOTER_CHARS - 200);
  const footer =
    named.length > 0
      ? [
          `Also related: ${named.join("; ")}${others.length > named.length ? `; and ${others.length - named.length} more` : ""}`,
        ]
      : [];
  const body = Array.from(sections, ([file, parts]) =>
    [`## ${file}`, ...parts.sort((a, b) => a.line - b.line).map(({ text }) => text)].join("\n"),
  );
  const text =
    hits.length > 0
      ? [...body, ...footer].join("\n\n")
      : `Nothing in the project matches "${query.slice(0, 200)}". Try other words, or a symbol's name.`;
  const files = [...sections.keys()];
  return { text, details: { files, symbols: hits.map(({ node }) => summaryOf(node)) }, files };
}
