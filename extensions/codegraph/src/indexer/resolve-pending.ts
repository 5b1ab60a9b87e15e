import { setImmediate as breathe } from "node:timers/promises";
import type { Database } from "../../../../core/lib/index.ts";
import { type Edge, resolveFile, type Unresolved } from "../resolve/resolve-file.ts";
import type { Unit } from "../resolve/unit.ts";
import { Units } from "../resolve/units.ts";
import { packKeys } from "../store/keys.ts";
import { jsonOf, type Packed } from "../store/packed.ts";
import { clearEdges } from "../store/write-files.ts";

const BATCH_MS = 1000;
const ROWS_AT_ONCE = 16;

type Pending = { id: number; path: string };

/** Several rows to a statement, since starting one costs more than a row does. */
function insertAll(db: Database, table: string, rows: readonly (Edge | Unresolved)[]): void {
  const [one, many] = [1, ROWS_AT_ONCE].map((count) =>
    db.prepare(`INSERT OR IGNORE INTO ${table} VALUES ${"(?, ?, ?, ?, ?), ".repeat(count).slice(0, -2)}`),
  );
  let at = 0;
  for (; at + ROWS_AT_ONCE <= rows.length; at += ROWS_AT_ONCE)
    many?.run(...([] as unknown[]).concat(...rows.slice(at, at + ROWS_AT_ONCE)));
  for (const row of rows.slice(at)) one?.run(...row);
}

function store(db: Database, units: Units, { id: file, path }: Pending, isFirst: boolean): void {
  const { refs } = db.get("SELECT refs FROM file_facts WHERE file = ?", file) as { refs: Packed };
  const { edges, unresolved, keys } = resolveFile(units, units.get(path) as Unit, JSON.parse(jsonOf(refs)));
  if (!isFirst) clearEdges(db, file);
  insertAll(db, "edges", edges);
  insertAll(db, "unresolved_refs", unresolved);
  db.run("INSERT INTO file_dependencies VALUES (?, ?)", file, packKeys(keys));
  units.trim();
}

/** Resolves every file that is new, changed, or affected by a change. */
export async function resolvePending(db: Database, report: (done: number, total: number) => void): Promise<void> {
  const pending = db.all<Pending>(
    "SELECT id, path FROM files WHERE state = 'parsed' AND id NOT IN (SELECT file FROM file_dependencies) ORDER BY path",
  );
  const units = new Units(db);
  const isFirst = !db.get("SELECT 1 FROM edges UNION ALL SELECT 1 FROM unresolved_refs LIMIT 1");
  for (let done = 0; done < pending.length; await breathe()) {
    const deadline = performance.now() + BATCH_MS;
    await db.write(() => {
      for (let next = pending[done]; next && performance.now() < deadline; next = pending[++done])
        store(db, units, next, isFirst);
    });
    report(done, pending.length);
  }
}
