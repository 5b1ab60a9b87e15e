import { clip, clipLine, counted, redactSource } from "../../../../core/lib/index.ts";
import type { Graph, GraphNode, Link } from "./graph.ts";

const LINE_CHARS = 240;

export function describe({ kind, qualifiedName, file, line }: GraphNode): string {
  return `${qualifiedName} (${kind}, ${file}:${line})`;
}

export function summaryOf({
  name,
  qualifiedName,
  kind,
  file,
  line,
  endLine,
  signature,
}: GraphNode): Record<string, unknown> {
  return { name, qualifiedName, kind, file, line, endLine, signature: redactSource(signature) };
}

export function labelOf({ basis }: Pick<Link, "basis">): string {
  if (basis === "overload") return " [one of its overloads]";
  return basis === "resolved" ? "" : basis === "guess" ? " [guess: matched by name only]" : ` [synthesised: ${basis}]`;
}

/** The first `limit` items, and a line that says how many more there are. */
export function listed<Item>(items: readonly Item[], limit: number, show: (item: Item) => string): string[] {
  const more = items.length > limit ? [`… and ${items.length - limit} more`] : [];
  return [...items.slice(0, limit).map(show), ...more];
}

export function quoted(graph: Graph, file: string, line: number): string {
  return clipLine(graph.lines(file)[line - 1] ?? "", 120);
}

export function numberedLine(graph: Graph, file: string, line: number, lineChars = LINE_CHARS): string {
  return `${line}\t${clip(graph.lines(file)[line - 1] ?? "", lineChars)}`;
}

/** Numbered lines within a number of characters. Where they stop early, the last says how to read on. */
export function numbered(graph: Graph, file: string, from: number, to: number, maxChars: number): string[] {
  const lines: string[] = [];
  for (let line = from, room = maxChars; line <= to; line++) {
    const text = numberedLine(graph, file, line);
    room -= text.length + 1;
    if (room < 0) return [...lines, `… ${counted(to - line + 1, "more line")}, from line ${line}`];
    lines.push(text);
  }
  return lines;
}
