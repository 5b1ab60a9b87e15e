import type { Database, Erasure, Migration } from "../../../../core/lib/index.ts";
import type { Change, Range, Row, Store } from "./store.ts";

export const migrations: Migration[] = [
  `CREATE TABLE team_records (key TEXT PRIMARY KEY, value TEXT NOT NULL);
   CREATE TABLE team_shelves (shelf TEXT, rank REAL, key TEXT, PRIMARY KEY (shelf, rank, key)) WITHOUT ROWID;
   CREATE INDEX team_shelves_by_key ON team_shelves (key);`,
];

/** What ties records to one another, to agents and to repositories. */
const LINKS =
  `caller claim worktree cwd route dependsOn dependents openJobs leader followers fallbackAgent gateway owner
  space chain woken backlog protocol action`.split(/\s+/);

/** Only texts change, so every record keeps its shelves. */
export async function eraseFromTeam(erasure: Erasure): Promise<string[]> {
  const { db } = erasure;
  const sql = `SELECT r.key, value, substr(shelf, 4) AS rootKey FROM team_shelves s JOIN team_records r ON r.key = s.key
    WHERE shelf GLOB 'of:*'`;
  return db.write(() =>
    db.all<{ key: string; value: string; rootKey: string }>(sql).flatMap(({ key, value, rootKey }) => {
      if (!erasure.reaches(rootKey) || !erasure.tells(value)) return [];
      const clean = JSON.stringify(erasure.scrub(JSON.parse(value), LINKS));
      db.run("UPDATE team_records SET value = ? WHERE key = ?", clean, key);
      return erasure.tells(clean) ? `a team record of ${rootKey} still holds it: delete that session` : [];
    }),
  );
}

export class SqliteStore implements Store {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  async get(key: string): Promise<string | undefined> {
    return this.#read(key);
  }

  async list(shelf: string, { upTo = Infinity, limit = -1, prefix = "", highestFirst }: Range = {}): Promise<Row[]> {
    const order = highestFirst ? "DESC" : "";
    // SQLite plans a statement again for each value of a bare `LIMIT ?`.
    const sql = `SELECT s.key, value, rank FROM team_shelves s CROSS JOIN team_records r ON r.key = s.key
      WHERE shelf = ? AND rank <= ? AND instr(s.key, ?) = 1 ORDER BY rank ${order}, s.key ${order} LIMIT ? + 0`;
    return this.#db.all<Row>(sql, shelf, upTo, prefix, limit);
  }

  commit(changes: readonly Change[]): Promise<boolean> {
    const apply = (): boolean => {
      if (changes.some(({ key, expected }) => this.#read(key) !== expected)) return false;
      for (const change of changes) this.#write(change);
      return true;
    };
    // Every turn notes its session's state, which a restart works out again, so that alone is not worth a wait for the disk.
    const durable = changes.some(({ key, next }) => next !== undefined && !key.startsWith("session:"));
    return this.#db.write(apply, { durable });
  }

  #read(key: string): string | undefined {
    return this.#db.get<{ value: string }>("SELECT value FROM team_records WHERE key = ?", key)?.value;
  }

  #write({ key, next }: Change): void {
    if (next === undefined) return;
    const db = this.#db;
    const upsert = "INSERT INTO team_records VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value";
    if (next === null) db.run("DELETE FROM team_records WHERE key = ?", key);
    else db.run(upsert, key, next.value);
    // Most places stay, and each one that is written again is another page to sync.
    const wanted = new Map(Object.entries(next?.shelves ?? {}));
    for (const { shelf, rank } of db.all<{ shelf: string; rank: number }>(
      "SELECT shelf, rank FROM team_shelves WHERE key = ?",
      key,
    )) {
      if (wanted.get(shelf) === rank) wanted.delete(shelf);
      else db.run("DELETE FROM team_shelves WHERE shelf = ? AND rank = ? AND key = ?", shelf, rank, key);
    }
    for (const [shelf, rank] of wanted) db.run("INSERT INTO team_shelves VALUES (?, ?, ?)", shelf, rank, key);
  }
}
