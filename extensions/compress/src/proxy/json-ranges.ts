/** No provider has a tool result deeper than this. Deeper values are stepped over without recursion. */
const KEPT_DEPTH = 8;
const MAX_VALUES = 2_000_000;
const MAX_KEY_BYTES = 200;
const [QUOTE, BACKSLASH, COMMA, COLON] = [34, 92, 44, 58];

/** Where a JSON value lies in the bytes. Nothing is decoded until it is asked for. */
export interface Range {
  start: number;
  end: number;
  items?: Range[];
  fields?: Map<string, Range>;
}

const isSpace = (byte?: number): boolean => byte === 32 || byte === 10 || byte === 13 || byte === 9;
const opens = (byte?: number): boolean => byte === 91 || byte === 123;
const closes = (byte?: number): boolean => byte === 93 || byte === 125;

class Malformed extends Error {}

/** The outline of a JSON document, in one pass over its bytes. Nothing when it is not JSON. */
export function scanJson(bytes: Buffer): Range | undefined {
  let at = 0;
  let values = 0;

  function next(): number | undefined {
    while (isSpace(bytes[at])) at++;
    return bytes[at];
  }

  function expect(byte: number): void {
    if (next() !== byte) throw new Malformed();
    at++;
  }

  function skipString(): void {
    expect(QUOTE);
    for (let escaped = true; escaped; ) {
      const quote = bytes.indexOf(QUOTE, at);
      if (quote === -1) throw new Malformed();
      let run = quote;
      while (bytes[run - 1] === BACKSLASH) run--;
      escaped = (quote - run) % 2 === 1;
      at = quote + 1;
    }
  }

  function skipNested(): void {
    for (let open = 0; at < bytes.length; ) {
      if (bytes[at] === QUOTE) skipString();
      else open += Number(opens(bytes[at])) - Number(closes(bytes[at++]));
      if (open === 0) return;
    }
    throw new Malformed();
  }

  function key(): string {
    next();
    const start = at;
    skipString();
    const name = at - start > MAX_KEY_BYTES ? "" : (stringAt(bytes, { start, end: at }) ?? "");
    expect(COLON);
    return name;
  }

  function value(depth: number): Range {
    const first = next();
    const range: Range = { start: at, end: at };
    if (++values > MAX_VALUES) throw new Malformed();
    if (first === QUOTE) skipString();
    else if (opens(first) && depth >= KEPT_DEPTH) skipNested();
    else if (first === 91 || first === 123) {
      const closer = first + 2;
      if (first === 91) range.items = [];
      else range.fields = new Map();
      at++;
      for (let count = 0; next() !== closer; count++) {
        if (count > 0) expect(COMMA);
        range.items?.push(value(depth + 1));
        range.fields?.set(key(), value(depth + 1));
      }
      at++;
    } else {
      while (at < bytes.length && bytes[at] !== COMMA && !closes(bytes[at]) && !isSpace(bytes[at])) at++;
      if (!/^(?:true|false|null|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)$/.test(bytes.toString("latin1", range.start, at)))
        throw new Malformed();
    }
    range.end = at;
    return range;
  }

  try {
    const root = value(0);
    return next() === undefined ? root : undefined;
  } catch (error) {
    if (error instanceof Malformed) return undefined;
    throw error;
  }
}

export function isString(bytes: Buffer, range: Range | undefined): range is Range {
  return range !== undefined && bytes[range.start] === QUOTE;
}

/** Nothing for bytes that are not JSON. */
export function parseAt(bytes: Buffer, range: Range | undefined): unknown {
  try {
    return range && JSON.parse(bytes.toString("utf8", range.start, range.end));
  } catch {
    return undefined;
  }
}

export function stringAt(bytes: Buffer, range: Range | undefined): string | undefined {
  return isString(bytes, range) ? (parseAt(bytes, range) as string | undefined) : undefined;
}

/** The bytes with some ranges replaced, which must be in order. Every other byte is copied. */
export function splice(bytes: Buffer, replacements: readonly { range: Range; bytes: Buffer }[]): Buffer {
  let at = 0;
  const parts = replacements.flatMap(({ range, bytes: replacement }) => {
    const kept = bytes.subarray(at, range.start);
    at = range.end;
    return [kept, replacement];
  });
  return parts.length === 0 ? bytes : Buffer.concat([...parts, bytes.subarray(at)]);
}
