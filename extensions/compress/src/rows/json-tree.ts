import { createScanner } from "jsonc-parser";

/** A value's place in the source. Values are sliced from there, never converted, so 64-bit integers stay exact. */
export interface JsonNode {
  start: number;
  end: number;
  /** An array's items, or an object's values. */
  items?: JsonNode[];
  /** An object's keys as written, in their quotes. */
  keys?: string[];
}

const MAX_DEPTH = 100;
// The library's token kinds are a `const enum`, which cannot be imported when types are only stripped.
const [OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET, COMMA, COLON] = [1, 2, 3, 4, 5, 6];
const [FIRST_SCALAR, STRING, LAST_SCALAR, END] = [7, 10, 11, 17];

let lastParsed: { text: string; tree: JsonNode | undefined } | undefined;

/** The tree of one JSON document, or nothing when it is broken or nested too deeply. */
export function parseJson(text: string): JsonNode | undefined {
  // The detector parses a document just before the compressor does.
  if (lastParsed?.text === text) return lastParsed.tree;
  const scanner = createScanner(text, true);
  const next = (): number => scanner.scan();
  const value = (token: number, depth: number): JsonNode | undefined => {
    const start = scanner.getTokenOffset();
    if (scanner.getTokenError() || depth > MAX_DEPTH) return undefined;
    if (token >= FIRST_SCALAR && token <= LAST_SCALAR) return { start, end: scanner.getPosition() };
    if (token !== OPEN_BRACE && token !== OPEN_BRACKET) return undefined;
    const keys = token === OPEN_BRACE ? ([] as string[]) : undefined;
    const items: JsonNode[] = [];
    for (let at = next(); at !== (keys ? CLOSE_BRACE : CLOSE_BRACKET); at = next()) {
      if (items.length > 0) {
        if (at !== COMMA) return undefined;
        at = next();
      }
      if (keys) {
        keys.push(text.slice(scanner.getTokenOffset(), scanner.getPosition()));
        if (at !== STRING || next() !== COLON) return undefined;
        at = next();
      }
      const item = value(at, depth + 1);
      if (!item) return undefined;
      items.push(item);
    }
    return { start, end: scanner.getPosition(), items, keys };
  };
  const root = value(next(), 0);
  const tree = root && next() === END ? root : undefined;
  if (!lastParsed) setImmediate(() => (lastParsed = undefined)).unref();
  lastParsed = { text, tree };
  return tree;
}

export function minify(text: string, { start, end, items, keys }: JsonNode): string {
  if (!items) return text.slice(start, end);
  const parts = items.map((item, at) => (keys ? `${keys[at]}:` : "") + minify(text, item));
  return keys ? `{${parts.join(",")}}` : `[${parts.join(",")}]`;
}
