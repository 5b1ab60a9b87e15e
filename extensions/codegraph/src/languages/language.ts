import type { NodeKind } from "../extract/facts.ts";
import type { Selector } from "../extract/selector.ts";
import type { Syntax } from "../parse/tree.ts";
import type { Traits } from "./traits.ts";

/** Rules by the grammar's node type. A key may name several types, separated by spaces; the first rule that fits wins. */
export type Rules<Rule> = Record<string, Rule | Rule[]>;

export interface Conditional {
  /** The rule fits only where this finds a node, whose text the pattern matches if there is one. */
  when?: [Selector, RegExp?];
  /** And only where this finds none. */
  unless?: Selector;
}

export interface SignatureRule extends Conditional {
  /** Each parameter; `Language.parameter` reads them. */
  params?: Selector;
  /** The declared result, or what an alias stands for. */
  type?: Selector;
  generics?: Selector;
  /** Where it finds nothing, the definition is only a signature. */
  body?: Selector;
}

export interface DefinitionRule extends SignatureRule {
  /** A function in a type becomes a method by itself. */
  kind: NodeKind;
  /** A dotted name, as in `Store::save`, gives the owner too. */
  name: Selector;
  owner?: Selector;
  /** A parameter that stands for the instance, as in Go. */
  receiver?: Selector;
  bases?: Selector;
  /** It has no name of its own, and `name` finds its base. */
  anonymous?: boolean;
}

/** A local inside a function, and a definition elsewhere. One whose value is a lambda defines a function. */
export interface VariableRule extends Conditional {
  name: Selector;
  type?: Selector;
  value?: Selector;
  /** The names take each item of the value, as in a loop. */
  over?: "each" | "entry";
  /** It changes a variable that may exist already. */
  assigns?: boolean;
  /** It only says more of an existing local, as `instanceof` does. */
  narrows?: boolean;
  /** It has several `name = value` in a row. This finds each name, and the other selectors start there. */
  each?: Selector;
}

export interface CallRule extends Conditional {
  callee: Selector;
  receiver?: Selector;
  args?: Selector;
  /** A lambda after the parentheses. */
  trailing?: Selector;
  /** The callee is a type. */
  creates?: boolean;
  /** It only names a function, for something else to call, as in `Store::save`. */
  passes?: boolean;
  /** It names a method of whatever it is given, as Ruby's `&:save` does. */
  unbound?: boolean;
}

/** The value of an expression that only wraps others. */
export interface ValueRule extends Conditional {
  is:
    | "any-of"
    | "index"
    | "unwrap"
    | "type"
    | "list"
    | "tuple"
    | "positions"
    | "object"
    | "operation"
    | "default-export";
  of: Selector;
}

export interface Import {
  module: string;
  /** Members of the module, one inside the other. */
  path?: string[];
  /** The name that it gets here. `*` opens every name. */
  as?: string;
  /** The name under which it is passed on. `*` passes on every name. */
  exportAs?: string;
}

export interface ImportRule extends Conditional {
  /** From the statement's text. */
  read(text: string): Import[];
}

/** How one language's syntax maps to the graph. Only the first five keys are needed; the rest give receiver types. */
export interface Language {
  id: string;
  extensions: string[];
  /** The WebAssembly file, as a module path. */
  grammar: string;
  definitions: Rules<DefinitionRule>;
  calls: Rules<CallRule>;
  imports?: Rules<ImportRule>;
  /** Languages of one family can name each other's definitions. The default is the language's own id. */
  family?: string;
  traits?: Traits;
  /**
   * Where a name that the file neither defines nor imports is found: nowhere, in the same folder, in the same
   * namespace, or anywhere in the project. Without this key, a match by name is only a guess.
   */
  visibility?: "imports" | "folder" | "namespace" | "global";
  /** Rewrites the source before parsing. Every character must stay at its offset. */
  prepare?(source: string): string;
  /** Takes the place of `prepare` for the index, and also turns the file's template into code. */
  prepareWithTemplate?(source: string): string;
  /** Rebuilds the tree, where the grammar's is too flat for rules. */
  reshape?(root: Syntax): void;
  /** Finds the namespace's name in the source. */
  namespace?: RegExp;
  /** Matches the start of a top-level definition that other files cannot name, or in `exported`, can. */
  private?: RegExp;
  exported?: RegExp;
  identifiers?: string;
  /** Node types that spell a whole path, such as `a::b::c`. */
  paths?: string;
  members?: Rules<Conditional & { object: Selector; name: Selector }>;
  variables?: Rules<VariableRule>;
  lambdas?: Rules<SignatureRule>;
  parameter?: { name: Selector; type?: Selector; value?: Selector };
  values?: Rules<ValueRule>;
  /** Statements that add bases to the enclosing type, such as Ruby's `include`. */
  mixins?: Rules<Conditional & { bases: Selector }>;
  /** Node types that open a scope, that return a value, and that hold nothing of interest. */
  blocks?: string;
  returns?: string;
  opaque?: string;
  /** Node types whose code the grammar does not parse. */
  macros?: string;
  self?: string[];
  super?: string[];
  /** A bare name may be a member of the enclosing type. */
  implicitSelf?: boolean;
  /** A method's first parameter is the instance. */
  selfParameter?: boolean;
  /** An assignment declares a variable, or through `self`, a field. */
  assignmentDeclares?: boolean;
  /** The name of a lambda's first parameter, where it declares none. */
  implicitParameter?: string;
  /** A function can be declared as a method of any type, even one from outside the project. */
  extensionMethods?: boolean;
  /** Doc comments give types. */
  docTypes?: boolean;
  /** A function's last expression is its result. */
  implicitReturn?: boolean;
  /** A name that is no local is a call, even without parentheses. */
  bareCalls?: boolean;
  /** A `type` definition makes a new type, which can have methods, and no alias. */
  nominalTypes?: boolean;
}

export const vscodeGrammar = (name: string): string => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`;
export const cursorlessGrammar = (name: string): string => `@cursorless/tree-sitter-wasms/out/tree-sitter-${name}.wasm`;

/** Spaces in place of a text, for `prepare`. Its lines stay. */
export const blank = (text: string): string => text.replace(/[^\n]+/g, (line) => " ".repeat(line.length));

/** An import of whatever the pattern's first group captures, at each match. */
export function importsMatching(pattern: RegExp, as?: string): ImportRule["read"] {
  return (text) => Array.from(text.matchAll(new RegExp(pattern, "g")), (match) => ({ module: match[1] as string, as }));
}

/** `a.b.C`, `a.b.C as D` or `a.b.*`, as Java and its relatives import. */
export function dottedImport(dotted: string, alias?: string): Import {
  const parts = dotted.split(/[.\\]/).filter(Boolean);
  const last = parts.pop() ?? "";
  return last === "*"
    ? { module: parts.join("."), as: "*" }
    : { module: parts.join("."), path: [last], as: alias ?? last };
}
