import { anyOf, type Expr } from "./facts.ts";

const MAX_CHARS = 1500;
const MAX_DEPTH = 4;
const TOKEN =
  /\/\*[\s\S]*?\*\/|\/\/.*|'[a-z_]\w*\b(?!')|=>|->|<-|\.\.\.|[\p{L}_$\\][\p{L}\p{N}_$]*(?:(?:\.|::|\\)[\p{L}_$][\p{L}\p{N}_$]*)*|\d\w*|\S/gu;
/** Most types are only a name, perhaps after an annotation's colon or a pointer's star. */
const PLAIN = /^(?:: |\*)?([A-Za-z]\w*(?:\.[A-Za-z]\w*)?)$/;
const NAME = /^[\p{L}_$\\]/u;
const NOISE = new Set(
  "* & ? : -> ... <- ^ | const mut dyn impl readonly final volatile struct enum class union ref out in some any inout new unique asserts".split(
    " ",
  ),
);
const NOTHING = new Set("null undefined None nil void never unknown any var auto Any mixed dynamic".split(" "));
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };
const BUILTIN: Expr = ["builtin", "other", []];

/** Gives a dotted name its meaning where the type is written. */
export type NameType = (path: string[], args: Expr[]) => Expr;

/**
 * Reads a type from its text. The notations of the supported languages hardly conflict, so one reader serves all:
 * `*pkg.T`, `&mut T`, `T?`, `[]T`, `T[]`, `[T]`, `map[K]V`, `A | B`, `G<T>`, `G[T]`, tuples, functions and `{a: T}`.
 */
export function parseType(text: string, named: NameType): Expr {
  const [, plain] = PLAIN.exec(text) ?? [];
  if (plain && !NOISE.has(plain)) return NOTHING.has(plain) ? null : named(plain.split("."), []);
  // Python quotes a type that is not defined yet; elsewhere a quoted type is a string.
  const source = text
    .slice(0, MAX_CHARS)
    .replace(/(["'])([A-Z][\w.]*)\1|"[^"]*"|'[^' ]*'|`[^`]*`/g, (_, _quote, name) => name ?? "0");
  const tokens = (source.match(TOKEN) ?? []).filter((token) => !/^(?:\/[*/]|')/.test(token));
  let at = 0;
  const take = (token: string): boolean => tokens[at] === token && ++at > 0;

  function skipGroup(): void {
    for (let open = 0; at < tokens.length; ) {
      const token = tokens[at++] as string;
      open += token in CLOSERS ? 1 : /^[)\]}>]$/.test(token) ? -1 : 0;
      if (open <= 0) return;
    }
  }

  /** The items of a bracketed list. What an item leaves unread is passed over. */
  function list<Item>(item: () => Item, depth: number): Item[] {
    const start = at;
    skipGroup();
    const end = at;
    const items: Item[] = [];
    for (at = start + 1; at < end - 1 && depth < MAX_DEPTH; ) {
      const from = at;
      items.push(item());
      if (tokens[start] !== "{") while (at < end - 1 && tokens[at] !== ",") skipGroup();
      if (!take(",") && !take(";") && at === from) skipGroup();
    }
    at = end;
    return items;
  }

  /** `name: T`, `name?: T`, Go's `name T`, or `T`. */
  function labelled(depth: number): Expr {
    take("...");
    const [first = "", second = "", third] = tokens.slice(at, at + 3);
    if (second === ":" || (second === "?" && third === ":")) at += 2;
    else if (
      NAME.test(first) &&
      !NOISE.has(first) &&
      first !== "chan" &&
      (NAME.test(second) ||
        second === "*" ||
        second === "..." ||
        (second === "[" && third === "]" && /^[a-z]/.test(first) && NAME.test(tokens[at + 3] ?? "")))
    )
      at++;
    return union(depth);
  }

  /** `T`, or Rust's `Item = T`. */
  function typeArgument(depth: number): Expr {
    if (tokens[at + 1] === "=") at += 2;
    return union(depth);
  }

  function signature(depth: number): Expr {
    if (tokens[at] === "<") skipGroup();
    const hasThis = tokens[at + 1] === "this" && tokens[at + 2] === ":";
    const params = list(() => labelled(depth + 1), depth).slice(Number(hasThis));
    if (!take("=>") && !take("->") && !take(":") && params.length > 0)
      return params.length === 1 ? (params[0] ?? null) : ["builtin", "tuple", params];
    return ["fn", params, union(depth + 1)];
  }

  function member(depth: number): [string, Expr] {
    take("readonly");
    const isCall = (): boolean => tokens[at] === "(" || tokens[at] === "<";
    if (isCall()) return ["", signature(depth)];
    const name = tokens[at] ?? "";
    skipGroup();
    take("?");
    return [name, isCall() ? signature(depth) : union(depth)];
  }

  function primary(depth: number): Expr {
    while (
      NOISE.has(tokens[at] ?? "") &&
      at < tokens.length - 1 &&
      !/^[,;)\]}>[]$/.test(tokens[at] === "any" ? (tokens[at + 1] ?? "") : "")
    )
      at++;
    const token = tokens[at] ?? "";
    if (token === "(" || token === "<") return signature(depth);
    if (token === "{") {
      const members = list(() => member(depth + 1), depth);
      const fields = members.filter(([name, type]) => type && NAME.test(name));
      return anyOf([
        ...members.filter(([name]) => name === "").map(([, type]) => type),
        fields.length > 0 ? ["shape", fields] : null,
      ]);
    }
    if (token === "[") {
      const items = list(() => labelled(depth + 1), depth);
      if (items.length <= 1 && /^[\p{L}*[]/u.test(tokens[at] ?? "")) return ["builtin", "list", [primary(depth + 1)]];
      return ["builtin", items.length > 1 ? "tuple" : "list", items];
    }
    if (!NAME.test(token)) return /^\d/.test(token) && ++at > 0 ? BUILTIN : null;
    at++;
    if (token === "typeof")
      return NAME.test(tokens[at] ?? "") ? valueNamedBy(named((tokens[at++] as string).split("."), [])) : null;
    if (token === "chan") return ["builtin", "list", [primary(depth + 1)]];
    if (token === "map" && tokens[at] === "[")
      return ["builtin", "map", [list(() => union(depth + 1), depth)[0] ?? null, primary(depth + 1)]];
    if (/^(?:func|fn|Fn|FnMut|FnOnce)$/.test(token) && tokens[at] === "(")
      return ["fn", list(() => labelled(depth + 1), depth), primary(depth + 1)];
    const hasArguments = tokens[at] === "<" || (tokens[at] === "[" && tokens[at + 1] !== "]");
    const args = hasArguments ? list(() => typeArgument(depth + 1), depth) : [];
    return NOTHING.has(token) ? null : named(token.split(/\.|::|\\/), args);
  }

  function union(depth: number): Expr {
    const options: Expr[] = [];
    do {
      let type = depth > MAX_DEPTH ? null : primary(depth);
      for (; tokens[at] === "[" && tokens[at + 1] === "]"; at += 2) type = ["builtin", "list", [type]];
      options.push(type);
    } while (take("|") || take("&"));
    return anyOf(options);
  }

  return union(0);
}

function valueNamedBy(type: Expr): Expr {
  return type?.[0] === "type" ? type[1] : null;
}
