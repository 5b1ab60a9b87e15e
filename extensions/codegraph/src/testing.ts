import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { tempDir } from "../../../tests/support.ts";
import { type IndexOptions, ProjectIndex } from "./indexer/project-index.ts";
import { startParser } from "./parse/grammars.ts";
import type { Parsers } from "./parse/pool.ts";
import { readFile } from "./parse/read-file.ts";

/** Parses in the test's own process, which saves starting one for each index. */
export const IN_PROCESS: Parsers = {
  async run(jobs, _bytes, done) {
    await startParser(true);
    for (const job of jobs) done(job, await readFile(job));
  },
  close() {},
};

export function writeTree(root: string, files: Record<string, string | Buffer>): string {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

export function testIndex(root: string, options: Partial<IndexOptions> = {}, parsers = IN_PROCESS): ProjectIndex {
  const index = new ProjectIndex({ root, databasePath: join(tempDir(), "index.db"), ...options }, parsers);
  onTestFinished(() => index.close());
  return index;
}

/** Indexes a folder, or these files, outside any test, for a table of cases. */
export async function indexOnce<T>(
  files: string | Record<string, string>,
  read: (index: ProjectIndex) => T,
): Promise<T> {
  const dir = mkdtempSync(join(tmpdir(), "chela-test-"));
  const root = typeof files === "string" ? files : writeTree(join(dir, "project"), files);
  const index = new ProjectIndex({ root, databasePath: join(dir, "index.db") }, IN_PROCESS);
  try {
    return await index.sync(() => read(index));
  } finally {
    index.close();
    rmSync(dir, { recursive: true });
  }
}

/** Every edge as `file: source kind file:target`, and every unresolved reference as `file: source kind ?module`. */
export function edgesOf({ db }: ProjectIndex, withLines = false): string[] {
  const rows = db.all<{ text: string; line: number }>(`
    SELECT a.path || ': ' || s.qualified_name || ' ' || e.kind || ' ' || coalesce(b.path || ':' || t.qualified_name, 'nothing')
      || iif(basis = 'resolved', '', ' [' || basis || ']') AS text, e.line FROM edges e
    JOIN nodes s ON s.id = source JOIN files a ON a.id = s.file LEFT JOIN nodes t ON t.id = target LEFT JOIN files b ON b.id = t.file
    UNION ALL
    SELECT path || ': ' || qualified_name || ' ' || u.kind || ' ?' || iif(module = '', u.name, module), u.line FROM unresolved_refs u
    JOIN nodes s ON s.id = source JOIN files a ON a.id = s.file`);
  return rows.map(({ text, line }) => (withLines ? `${text} @${line}` : text)).sort();
}
