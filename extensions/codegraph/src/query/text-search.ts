// Searches of the files themselves, for what the index does not hold.
import { statFile } from "../indexer/scan.ts";
import { wordPattern } from "../parse/source.ts";
import { listed, quoted } from "./format.ts";
import type { Graph } from "./graph.ts";
import { phrase } from "./terms.ts";

const SHOWN_MATCHES = 20;
const SEARCH_MS = 1500;
const MAX_FILE_BYTES = 4 * 2 ** 20;

export interface Place {
  file: string;
  line: number;
}

/** Hands over the text of each file until the time is up. Returns how many files were not reached. */
export function readEach(graph: Graph, files: readonly string[], use: (file: string, text: string) => void): number {
  const deadline = performance.now() + SEARCH_MS;
  for (const [i, file] of files.entries()) {
    if (performance.now() > deadline) return files.length - i;
    const text = (statFile(graph.root, file)?.size ?? Infinity) <= MAX_FILE_BYTES ? graph.source(file) : "";
    if (text && !text.includes("\0")) use(file, text);
  }
  return 0;
}

export function linesWith(graph: Graph, files: readonly string[], name: string): { places: Place[]; unread: number } {
  const pattern = wordPattern(name);
  const places: Place[] = [];
  const unread = readEach(graph, files, (file, text) => {
    if (!text.includes(name)) return;
    for (const [i, line] of text.split("\n").entries())
      if (line.search(pattern) >= 0) places.push({ file, line: i + 1 });
  });
  return { places, unread };
}

export type FileRow = { path: string; hash: string; language: string };

/** The indexed files that have the words of a name, and those that the index could not or did not yet read. */
export function filesThatMayHave(graph: Graph, name: string): { indexed: FileRow[]; unindexed: string[] } {
  const indexed = graph.db.all<FileRow>(
    "SELECT path, hash, language FROM bodies_fts JOIN files ON id = bodies_fts.rowid WHERE bodies_fts MATCH ?",
    phrase(name),
  );
  const skipped = graph.db.all<{ path: string }>(
    "SELECT path FROM files WHERE state != 'parsed' AND reason != 'minified'",
  );
  const unindexed = new Set([...skipped.map(({ path }) => path), ...graph.index.unparsed]);
  return { indexed: indexed.filter(({ path }) => !unindexed.has(path)), unindexed: [...unindexed] };
}

/** Where a name that the index has no definition of is written. */
export function textMatches(graph: Graph, name: string): string[] {
  if (!name.trim()) return [];
  const { indexed, unindexed } = filesThatMayHave(graph, name);
  const { places } = linesWith(graph, [...indexed.map(({ path }) => path), ...unindexed], name);
  const lines = listed(places, SHOWN_MATCHES, ({ file, line }) => `${file}:${line}: ${quoted(graph, file, line)}`);
  return places.length > 0 ? ["A text search finds the name at:", ...lines] : [];
}
