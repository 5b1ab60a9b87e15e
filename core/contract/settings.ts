import {
  Kind,
  type Static,
  type TObject,
  type TProperties,
  type TSchema,
  type TUnsafe,
  Type,
  TypeRegistry,
} from "@sinclair/typebox";

/**
 * Which way is safer, given as `tighter` in a key's schema options. An untrusted project file may move a key
 * only that way, and cannot set a key that has none.
 * - `"lower"`, `"higher"`: numbers. An unset limit is the loosest.
 * - `"more"`: a list that only restricts, so entries are added. `"fewer"`: a list that permits, so entries are removed.
 * - a list of values from loosest to tightest, as in `[false, true]` or `["auto", "plan"]`.
 */
export type Tighter = "lower" | "higher" | "more" | "fewer" | readonly unknown[];

/**
 * One table of settings. Each key has a `description`, and a `default` unless it is optional. Further options:
 * `tighter`; `secret: true` hides the value; `gatewayWide: true` keeps it out of projects and profiles.
 */
export interface SettingsTable<Schema extends TSchema = TObject> {
  /** Empty for the top level. */
  name: string;
  schema: Schema;
}

export type SettingsOf<Table extends SettingsTable> = Static<Table["schema"]>;

export function defineSettings<Keys extends TProperties>(name: string, keys: Keys): SettingsTable<TObject<Keys>> {
  return { name, schema: Type.Object(keys, { additionalProperties: false }) };
}

/** The `enabled` key of an extension's own table. */
export const enabled = Type.Boolean({
  default: true,
  gatewayWide: true,
  description: "Whether the extension loads. A change in a TOML file needs `openclaw plugins reload`.",
});

TypeRegistry.Set<{ enum: unknown[] }>("OneOf", (schema, value) => schema.enum.includes(value));

/** One of a few strings, as a plain `enum`: some providers reject the `anyOf` of a union. */
export function oneOf<const Values extends readonly string[]>(
  values: Values,
  options: Record<string, unknown> = {},
): TUnsafe<Values[number]> {
  return Type.Unsafe<Values[number]>({ ...options, [Kind]: "OneOf", type: "string", enum: values });
}
