import { type TSchema, Type } from "@sinclair/typebox";
import { firstMismatch } from "../../contract/schema.ts";
import { messageOf } from "../../lib/errors.ts";
import { nearest } from "../../lib/text/nearest.ts";
import { asRecord } from "../../lib/values.ts";
import { type Entry, isTable, nameOf, type Problem } from "./entries.ts";
import { childOf, optionAt, type Shape } from "./shape.ts";
import { expand, NeedsTrust, type TemplateContext } from "./template.ts";
import { BACKSLASH_ADVICE } from "./toml.ts";

const MAX_DEPTH = 16;
const ANYTHING = Type.Unknown();
/** `"C:\temp"` is valid TOML, with a tab in it. */
const ESCAPED_PATH = /^(?:[A-Za-z]:|\.\.?|~)\p{Cc}/u;

export interface LayerInput {
  data: Record<string, unknown>;
  source: string;
  lineOf?(path: readonly string[]): number | undefined;
  /** A project's file, which cannot set what holds for the whole gateway. */
  inProject?: boolean;
}

export interface Layer {
  entries: Entry[];
  /** Faults, which make the file a broken one. */
  problems: Problem[];
  /** What an untrusted file may not say. */
  ignored: Problem[];
}

/** A key as the file spells it, and as the schema does. */
interface Place {
  written: string[];
  path: string[];
}

class Misread extends Error {
  readonly place: Place;

  constructor(place: Place, message: string) {
    super(message);
    this.place = place;
  }
}

const camelCase = (key: string): string => key.replace(/[_-]([a-z\d])/g, (_, letter: string) => letter.toUpperCase());

/** Suggests the same key in another table before a look-alike in this one. */
function unknownKey(shape: Shape, table: TSchema, key: string): string {
  const home = Object.keys(shape.settings.properties).find(
    (name) => shape.settings.properties[name]?.properties?.[camelCase(key)],
  );
  const isTopLevel = childOf(shape.settings, camelCase(key)) && table !== shape.file;
  if (isTopLevel) return "is not a setting here. It belongs at the top of the file, before any [table]";
  const hint = home ? `It belongs under [${home}]` : `Did you mean "${nearest(key, Object.keys(table.properties))}"?`;
  return `is not a setting here. ${hint}`;
}

function childrenOf(
  shape: Shape,
  schema: TSchema,
  table: Record<string, unknown>,
  at: Place,
): (() => [TSchema, unknown, Place])[] {
  const seen = new Set<string>();
  return Object.entries(table).map(([written, value]) => () => {
    const key = schema.properties && !childOf(schema, written) ? camelCase(written) : written;
    const place = { written: [...at.written, written], path: [...at.path, key] };
    const child = childOf(schema, key) ?? (schema.properties ? undefined : ANYTHING);
    if (!child) throw new Misread(place, unknownKey(shape, schema, written));
    if (place.path.length > MAX_DEPTH) throw new Misread(place, `nests deeper than ${MAX_DEPTH} levels`);
    if (seen.has(key)) throw new Misread(place, "is set twice, in two spellings");
    seen.add(key);
    return [child, value, place];
  });
}

/** The environment has only text, so a placeholder may stand for a number or a switch. */
function coerce(schema: TSchema, value: unknown): unknown {
  if (schema.type === "string") return typeof value === "object" ? value : String(value);
  if (typeof value !== "string") return value;
  if (schema.type === "boolean" && /^(?:true|false)$/.test(value)) return value === "true";
  return ["number", "integer"].includes(schema.type) && /^-?\d+(?:\.\d+)?$/.test(value) ? Number(value) : value;
}

/** Checks one file against the schema, respells its keys and fills in its placeholders. */
export function readLayer(shape: Shape, input: LayerInput, outer: TemplateContext): Layer {
  const { data, source, lineOf } = input;
  const context = { ...outer, vars: new Map([...outer.vars, ...Object.entries(asRecord(data.vars))]) };
  const layer: Layer = { entries: [], problems: [], ignored: [] };

  function readValue(schema: TSchema, value: unknown, place: Place, found: { secret: boolean }): unknown {
    if (Array.isArray(value)) return value.map((item) => readValue(schema.items ?? ANYTHING, item, place, found));
    if (isTable(value)) {
      const children = childrenOf(shape, schema, value, place).map((next) => next());
      return Object.fromEntries(
        children.map(([child, item, at]) => [at.path.at(-1), readValue(child, item, at, found)]),
      );
    }
    if (typeof value !== "string") return value;
    const key = place.path.at(-1) ?? "";
    if (
      /(?:dir|path|workspace)s?$/i.test(key) ? /\p{Cc}/u.test(value) : !/prompt/i.test(key) && ESCAPED_PATH.test(value)
    ) {
      throw new Misread(place, `holds a control character: ${BACKSLASH_ADVICE}`);
    }
    if (!value.includes("{{")) return value;
    const expansion = expand(value, context);
    found.secret ||= expansion.secret;
    return coerce(schema, expansion.value);
  }

  function addEntry(schema: TSchema, given: unknown, place: Place): void {
    const [root, name = "", key = ""] = place.path;
    const inProfile = root === "profiles";
    const setting = inProfile ? (shape.profileKeys[key] ?? place.path.slice(2)) : place.path;
    if ((inProfile || input.inProject) && (root === "openclaw" || optionAt(shape.settings, setting, "gatewayWide"))) {
      const message = `holds for the whole gateway, so ${inProfile ? "a profile" : "a project file"} cannot set it`;
      throw context.env ? new Misread(place, message) : new NeedsTrust(message);
    }
    const found = { secret: optionAt<boolean>(shape.settings, setting, "secret") ?? false };
    const value = readValue(schema, given, place, found);
    const mismatch = firstMismatch(schema, value);
    if (mismatch)
      throw new Misread(
        place,
        `has a wrong value${mismatch.path.length ? ` at ${mismatch.path.join(".")}` : ""}. ${mismatch.message}`,
      );
    const path = inProfile && setting.length > 0 ? ["profiles", name, ...setting] : place.path;
    // A variable is filled in where it is used, so it is kept as written.
    layer.entries.push({
      path,
      value: root === "vars" ? given : value,
      source,
      line: lineOf?.(place.written),
      ...found,
    });
  }

  function readTable(schema: TSchema, table: Record<string, unknown>, at: Place): void {
    for (const next of childrenOf(shape, schema, table, at)) {
      let place = at;
      try {
        const [child, value, found] = next();
        place = found;
        // A profile exists even with nothing in it.
        if (place.path.length === 2 && place.path[0] === "profiles" && isTable(value)) {
          layer.entries.push({ path: [...place.path, "defined"], value: true, source, line: lineOf?.(place.written) });
        }
        if (isTable(value) && (child.type === "object" || (!child.type && !child.anyOf)))
          readTable(child, value, place);
        else addEntry(child, value, place);
      } catch (error) {
        const { written } = error instanceof Misread ? error.place : place;
        const message = `${nameOf(written)}${error instanceof Misread ? "" : ":"} ${messageOf(error)}`;
        (error instanceof NeedsTrust ? layer.ignored : layer.problems).push({
          source,
          line: lineOf?.(written),
          message,
        });
      }
    }
  }

  readTable(shape.file, data, { written: [], path: [] });
  return layer;
}
