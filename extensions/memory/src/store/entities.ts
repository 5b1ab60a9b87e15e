import { type Database, fold } from "../../../../core/lib/index.ts";
import { signedNamesIn, unitsOf } from "../search/terms.ts";

const MAX_NAME_UNITS = 8;
const MAX_QUERY_UNITS = 240;

export interface Entity {
  id: number;
  name: string;
  type: string | null;
  mentions: number;
}

/** Takes a JSON list as its value, so that one cached statement serves lists of any length. */
export const IN_LIST = "IN (SELECT value FROM json_each(?))";
export const list = (values: Iterable<unknown>): string => JSON.stringify([...values]);

/** One spelling per name. The trip through upper case joins ß with ss, and both Greek sigmas. */
export function keyOf(name: string): string {
  return fold(fold(name).toUpperCase()).replace(/\s+/g, " ").trim();
}

export function spaceIds(db: Database, names: readonly string[]): number[] {
  return db.all<{ id: number }>(`SELECT id FROM memory_spaces WHERE name ${IN_LIST}`, list(names)).map(({ id }) => id);
}

export function ensureSpace(db: Database, name: string): number {
  const found = db.get<{ id: number }>("SELECT id FROM memory_spaces WHERE name = ?", name);
  return found?.id ?? Number(db.run("INSERT INTO memory_spaces (name) VALUES (?)", name).lastInsertRowid);
}

/** Finds or creates an entity, and counts the mention. */
export function mention(db: Database, space: number, name: string, type?: string | null, count = 1): Entity {
  const sql = `INSERT INTO memory_entities VALUES (NULL, ?, ?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET mentions = mentions + excluded.mentions, type = coalesce(excluded.type, type)
    RETURNING id, name, type, mentions`;
  return db.get<Entity>(sql, space, keyOf(name), unitsOf(name).join(" "), name.trim(), type, count) as Entity;
}

function entitiesBy(db: Database, spaces: number[], column: "key" | "handle", values: Iterable<string>): Entity[] {
  const sql = `SELECT id, name, type, mentions FROM memory_entities WHERE space ${IN_LIST} AND ${column} ${IN_LIST}`;
  return db.all<Entity>(sql, list(spaces), list(values));
}

export function entitiesCalled(db: Database, spaces: number[], names: readonly string[]): Entity[] {
  return entitiesBy(db, spaces, "key", names.map(keyOf));
}

/** The entities whose whole name stands in a text, in the text's order. */
export function entitiesNamedIn(db: Database, spaces: number[], text: string): Entity[] {
  const units = unitsOf(text).slice(-MAX_QUERY_UNITS);
  const phrases = units.flatMap((_, start) =>
    units.slice(start, start + MAX_NAME_UNITS).map((_, last) => units.slice(start, start + last + 1).join(" ")),
  );
  const position = ({ name }: Entity): number => phrases.indexOf(unitsOf(name).join(" "));
  // `C`, `C#` and `C++` have one handle.
  const signed = signedNamesIn(text);
  const isMeant = ({ name }: Entity): boolean => {
    const own = signedNamesIn(name);
    return own.length > 0
      ? own.every((each) => signed.includes(each))
      : !signed.some((each) => each.startsWith(`${fold(name)}_`));
  };
  return entitiesBy(db, spaces, "handle", new Set(phrases))
    .filter(isMeant)
    .sort((a, b) => position(a) - position(b));
}

export function entitiesById(db: Database, ids: Iterable<number>): Entity[] {
  return db.all<Entity>(`SELECT id, name, type, mentions FROM memory_entities WHERE id ${IN_LIST}`, list(ids));
}

/** Deletes those of these entities that nothing refers to, and returns their names. */
export function dropOrphans(db: Database, ids: Iterable<number | null>): string[] {
  const sql = `DELETE FROM memory_entities AS e WHERE id ${IN_LIST}
    AND NOT EXISTS (SELECT 1 FROM memory_items WHERE entity = e.id)
    AND NOT EXISTS (SELECT 1 FROM memory_items WHERE object = e.id) RETURNING name`;
  return db.all<{ name: string }>(sql, list(ids)).map(({ name }) => name);
}
