import { type TObject, type TProperties, type TSchema, Type } from "@sinclair/typebox";
import type { SettingsTable } from "../../contract/settings.ts";

export interface Vocabulary {
  /** Every extension's table. One that is not installed is passed over. */
  extensions: readonly string[];
  /** The table that even a broken file may tighten. */
  protective: string;
  /** A profile's short keys, and the settings that they stand for. */
  profileKeys: Record<string, string[]>;
}

export interface Shape extends Vocabulary {
  /** The settings themselves. */
  settings: TObject;
  /** A whole file: the settings, and the tables that arrange them. */
  file: TObject;
}

/** The schema of one key of a table, whether the table lists its keys or takes any. */
export function childOf(schema: TSchema | undefined, key: string): TSchema | undefined {
  if (schema?.properties) return Object.hasOwn(schema.properties, key) ? schema.properties[key] : undefined;
  return Object.values<TSchema>(schema?.patternProperties ?? {})[0];
}

/** The innermost value of a schema option along a path, so that a table can set one for all its keys. */
export function optionAt<T>(root: TSchema, path: readonly string[], option: string): T | undefined {
  let schema: TSchema | undefined = root;
  let found: T | undefined;
  for (const key of path) {
    schema = childOf(schema, key);
    found = schema?.[option] ?? found;
  }
  return found;
}

export function shapeOf(tables: readonly SettingsTable[], vocabulary: Vocabulary): Shape {
  const keys: TProperties = Object.assign(
    {},
    ...tables.map(({ name, schema }) => (name ? { [name]: schema } : schema.properties)),
  );
  const settings = Type.Object(keys);
  const withOthers = { ...Object.fromEntries(vocabulary.extensions.map((name) => [name, Type.Unknown()])), ...keys };
  const shortKeys = Object.entries(vocabulary.profileKeys).map(([key, path]) => [
    key,
    path.reduce(childOf, settings) ?? Type.Unknown(),
  ]);
  const { profile: _default, ...inProfile } = withOthers;
  const profile = Type.Object({ ...inProfile, ...Object.fromEntries(shortKeys), inherits: Type.String() });
  const file = Type.Object({
    ...withOthers,
    vars: Type.Record(
      Type.String(),
      Type.Union([Type.String(), Type.Number(), Type.Boolean(), Type.Array(Type.Unknown())]),
    ),
    profiles: Type.Record(Type.String(), profile),
    agents: Type.Record(Type.String(), Type.Object({ profile: Type.String() })),
    openclaw: Type.Record(Type.String(), Type.Unknown()),
  });
  return { ...vocabulary, settings, file };
}

/** A value with its schema's defaults filled in, at any depth. */
export function withDefaults(schema: TSchema, given: unknown): unknown {
  const value = given ?? schema.default;
  if (Array.isArray(value)) return schema.items ? value.map((item) => withDefaults(schema.items, item)) : value;
  if (schema.type !== "object") return value;
  const table: Record<string, unknown> = { ...schema.default, ...(value as object) };
  const filled = [...new Set([...Object.keys(schema.properties ?? {}), ...Object.keys(table)])]
    .map((key) => [key, withDefaults(childOf(schema, key) ?? Type.Unknown(), table[key])])
    .filter(([, item]) => item !== undefined);
  return value === undefined && filled.length === 0 ? undefined : Object.fromEntries(filled);
}
