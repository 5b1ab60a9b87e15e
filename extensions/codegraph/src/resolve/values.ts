import type { Definition, Expr } from "../extract/facts.ts";
import type { Unit } from "./unit.ts";

export type Lazy = () => Value[];

/** Where an expression is evaluated: its file, the type arguments in force, and the receiver. */
export interface Context {
  unit: Unit;
  generics?: ReadonlyMap<string, Lazy>;
  self?: Value;
  /** The values of the file's shared expressions here. */
  known: Map<number, Value[]>;
}

/** A definition itself: a function, a class, or a variable that has not been read yet. */
export interface Def {
  is: "def";
  index: number;
  context: Context;
}

export interface Instance {
  is: "instance";
  unit: Unit;
  index: number;
  args: Lazy[];
}

export interface Builtin {
  is: "builtin";
  name: string;
  args: Lazy[];
}

/** Something from outside the project. An empty module is the language's own globals. */
export interface External {
  is: "external";
  module: string;
  path: string[];
}

/** An expression evaluates to a list of these: several for a union, and none when it is unknown. */
export type Value =
  | Def
  | Instance
  | Builtin
  | External
  | { is: "module"; unit: Unit; path?: undefined }
  /** A folder that stands for a module, as a Python package without `__init__.py` does. */
  | { is: "module"; unit?: undefined; path: string }
  | { is: "namespace"; name: string; family: string }
  | { is: "fn"; params: Lazy[]; result(args: readonly Lazy[]): Value[] }
  | { is: "shape"; fields: [string, Expr][]; context: Context };

export function definitionOf(value: Def | Instance): Definition {
  return (value.is === "def" ? value.context.unit : value.unit).facts.definitions[value.index] as Definition;
}

export const isDef = (value: Value): value is Def => value.is === "def";

export const external = (module: string, path: string[] = []): External => ({ is: "external", module, path });

/** Computes once. Asked again while it is computing, it knows nothing, which ends cycles. */
export function lazy(compute: Lazy): Lazy {
  let values: Value[] | undefined;
  return () => {
    if (!values) {
      values = [];
      values = compute();
    }
    return values;
  };
}

/** The first list that has anything. */
export function firstOf<Item, Found>(items: Iterable<Item>, find: (item: Item) => Found[]): Found[] {
  for (const item of items) {
    const found = find(item);
    if (found.length > 0) return found;
  }
  return [];
}

/** While it is being worked out, an answer is empty, which ends cycles. */
export function once<Question, Found>(
  answers: Map<Question, Found[]>,
  question: Question,
  answer: () => Found[],
): Found[] {
  const known = answers.get(question);
  if (known) return known;
  answers.set(question, []);
  const found = answer();
  answers.set(question, found);
  return found;
}

export const isForeign = (value: Value): boolean => value.is === "external" || value.is === "namespace";
