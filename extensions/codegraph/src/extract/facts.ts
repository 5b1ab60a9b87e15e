/**
 * What an expression or a type stands for, as far as one file can tell. Locals are already bound; whatever needs
 * another file is left for the resolver. `null` is "unknown".
 */
export type Expr =
  | null
  /** A name in the file's own scope. */
  | ["id", string]
  | ["def", number]
  /** A member of the enclosing class or module, else the outer meaning of the name. */
  | ["own", number, string, Expr]
  /** An entry of `Facts.shared`. */
  | ["shared", number]
  | ["module", string]
  | ["namespace", string]
  | ["get", Expr, string]
  | ["call", Expr, Expr[]]
  /** An instance of a named type, with its type arguments. */
  | ["type", Expr, Expr[]]
  /** A value of one of the language's own types: `list`, `map`, `tuple` or `other`. */
  | ["builtin", string, Expr[]]
  | ["self" | "super", number]
  /** A type parameter and its bound. */
  | ["generic", string, Expr]
  /** What a subscript gives, what a loop gives, what Go's `range` gives, and what `await` or `?` unwraps. */
  | ["index" | "each" | "entry" | "unwrap", Expr]
  | ["nth", Expr, number]
  | ["or", Expr[]]
  | ["fn", Expr[], Expr]
  | ["shape", [string, Expr][]]
  /** The type of a function's parameter, by position. */
  | ["parameter", Expr, number];

export type NodeKind =
  | "file"
  | "package"
  | "module"
  | "class"
  | "interface"
  | "struct"
  | "enum"
  | "type"
  /** Adds members to a type that is declared elsewhere, as Rust's `impl` does. */
  | "extension"
  | "function"
  | "method"
  /** A method that is read like a field. */
  | "property"
  | "field"
  | "variable"
  | "route";

export type EdgeKind = "contains" | "calls" | "imports" | "extends" | "implements" | "references";

/**
 * How an edge is known. With `overload`, the call fits several overloads equally. The last four are synthesised: the code
 * registers a handler, and something else calls it.
 */
export type Basis = "resolved" | "guess" | "overload" | "react" | "callback" | "express" | "django" | "gin";

export const TYPE_KINDS: ReadonlySet<NodeKind> = new Set(["class", "interface", "struct", "enum", "type", "extension"]);
export const FUNCTION_KINDS: ReadonlySet<NodeKind> = new Set(["function", "method", "property", "route"]);

export interface Definition {
  name: string;
  kind: NodeKind;
  qualified: string;
  /** Its container's index. The file is 0. */
  parent: number;
  /** A variable's type or value, a function's result, or what an alias stands for. */
  type?: Expr;
  params?: Expr[];
  /** The fewest arguments that it takes; `variadic` lifts the upper bound. */
  required?: number;
  variadic?: boolean;
  /** Its parameters' types as written, where those tell overloads apart. */
  overload?: string;
  bases?: Expr[];
  generics?: string[];
  /** The type that it was added to from outside. */
  owner?: Expr;
  /** For an extension method, the name of the type that it is called on. Empty for any type. */
  receiver?: string;
  /** A signature, whose body is elsewhere. */
  bodiless?: boolean;
  /** No name lookup finds it, as with a method of an object literal. */
  hidden?: boolean;
  /** Other files cannot name it. */
  private?: boolean;
}

/** How many a call has, or each of them in a language with overloads. */
export type Arguments = number | Expr[];

/** `source` is the definition that holds it, and `basis` how it is synthesised. */
export type Reference = [
  source: number,
  kind: EdgeKind,
  line: number,
  target: Expr,
  args?: Arguments,
  basis?: Basis,
  onConstant?: true,
];

/** One place where a sought name stands. With `code` the walk learned nothing of it, and `text` is a string or a comment. */
export interface Sighting {
  line: number;
  role: "definition" | "call" | "import" | "value" | "local" | "code" | "text";
  target?: Expr;
  args?: Arguments;
}

export interface Facts {
  language: string;
  /** Its package or namespace. */
  namespace: string;
  definitions: Definition[];
  /** Expressions that several others use. */
  shared: Expr[];
  /** The names that imports bring in. */
  imported: [string, Expr][];
  /** Exports that are not simply a definition's own name. */
  exported: [string, Expr][];
  /** Modules and namespaces whose every name it sees, and those whose every name it passes on. */
  opened: Expr[];
  reexported: Expr[];
  /** For a manifest such as `tsconfig.json`, the settings that resolution needs. */
  config?: Record<string, unknown>;
}

/** Where a definition is and how it reads. One for each of `Facts.definitions`. */
export interface Display {
  line: number;
  startLine: number;
  endLine: number;
  signature: string;
  doc: string;
}

export interface Extraction {
  facts: Facts;
  references: Reference[];
  displays: Display[];
  /** By top-level name, a checksum of everything that defines it. The empty name covers the file as a whole. */
  digests: [string, number][];
}

export function emptyFacts(language: string, path: string): Facts {
  const file: Definition = {
    name: path.slice(path.lastIndexOf("/") + 1),
    kind: "file",
    qualified: path,
    parent: -1,
    hidden: true,
  };
  return {
    language,
    namespace: "",
    definitions: [file],
    shared: [],
    imported: [],
    exported: [],
    opened: [],
    reexported: [],
  };
}

export function anyOf(exprs: Expr[]): Expr {
  const known = exprs.filter((expr) => expr !== null);
  return known.length > 1 ? ["or", known] : (known[0] ?? null);
}

/** `a.b.c` from its head and the names after it. */
export function pathFrom(head: Expr, names: readonly string[]): Expr {
  return names.reduce<Expr>((object, name) => ["get", object, name], head);
}

export function lastName(expr: Expr): string {
  if (expr?.[0] === "get" || expr?.[0] === "own") return expr[2];
  return expr?.[0] === "id" || expr?.[0] === "module" ? expr[1] : "";
}
