import { setImmediate as breathe } from "node:timers/promises";
import type { Database } from "../../../../core/database/database.ts";
import type { Reference } from "../extract/facts.ts";
import { resolveFile } from "../resolve/resolve-file.ts";
import { type Unit, Units, unpack } from "../resolve/units.ts";
import { packKeys } from "../store/keys.ts";
import { clearEdges } from "../store/write-files.ts";

const BATCH_MS = 1000;

function store(db: Database, units: Units, file: number, path: string): void {
  const { refs } = db.get("SELECT refs FROM file_facts WHERE file = ?", file) as { refs: Buffer };
  const { edges, unresolved, keys } = resolveFile(units, units.get(path) as Unit, unpack<Reference[]>(refs));
  const insertEdge = db.prepare("INSERT OR IGNORE INTO edges VALUES (?, ?, ?, ?, ?)");
  const insertUnresolved = db.prepare("INSERT OR IGNORE INTO unresolved_refs VALUES (?, ?, ?, ?, ?)");
  clearEdges(db, file);
  for (const edge of edges) insertEdge.run(...edge);
  for (const each of unresolved) insertUnresolved.run(...each);
  db.run("INSERT INTO file_dependencies VALUES (?, ?)", file, packKeys(keys));
  units.trim();
}

/** Resolves every file that is new, changed, or affected by a change. */
export async function resolvePending(db: Database, report: (done: number, total: number) => void): Promise<void> {
  const pending = db.all<{ id: number; path: string }>(
    "SELECT id, path FROM files WHERE state = 'parsed' AND id NOT IN (SELECT file FROM file_dependencies) ORDER BY path",
  );
  const units = new Units(db);
  for (let done = 0; done < pending.length; await breathe()) {
    const deadline = performance.now() + BATCH_MS;
    await db.write(() => {
      for (let next = pending[done]; next && performance.now() < deadline; next = pending[++done])
        store(db, units, next.id, next.path);
    });
    report(done, pending.length);
  }
}
