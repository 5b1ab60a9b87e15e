import {
  type Basis,
  type Definition,
  type EdgeKind,
  type Expr,
  FUNCTION_KINDS,
  type Reference,
  TYPE_KINDS,
} from "../extract/facts.ts";
import { familyOf } from "../languages/index.ts";
import { extensionsNamed } from "./added-members.ts";
import { Evaluator, takes } from "./evaluator.ts";
import type { Unit } from "./unit.ts";
import type { Units } from "./units.ts";
import { type Def, definitionOf, isDef, isForeign, type Value } from "./values.ts";

/** More namesakes than this, and a guess is no better than a search. */
const MAX_NAMESAKES = 6;
/** On an unknown receiver these far more often belong to the language's own types. They are never guessed, only resolved. */
const EVERYDAY = new Set(
  "add append apply bind call clear close concat copy count decode delete encode entries error extend filter find flush forEach format get has includes index insert items join keys len lower map match next open pop push read reduce remove replace reverse search seek set shift slice sort split start strip test then toString trim update upper values write Close Error Len Lock Read String Unlock Write Add Append Contains Equals Remove ToString any? begin clone contains each empty empty? equals erase first fmt include? invoke isEmpty is_empty is_none is_some iter key? last length lock plus put size to_s to_string unwrap".split(
    " ",
  ),
);

export type Edge = [source: number, kind: EdgeKind, target: number, line: number, basis: Basis];
export type Unresolved = [source: number, kind: EdgeKind, line: number, name: string, module: string];

export interface Resolution {
  edges: Edge[];
  unresolved: Unresolved[];
  keys: Set<string>;
}

const idOf = ({ context, index }: Def): number => context.unit.nodeIds[index] as number;

function lastName(expr: Expr): string {
  return expr?.[0] === "get" || expr?.[0] === "own"
    ? expr[2]
    : expr?.[0] === "id" || expr?.[0] === "module"
      ? expr[1]
      : "";
}

function isAlias(def: Def): boolean {
  const { kind, type } = definitionOf(def);
  return kind === "variable" && /^(?:id|get)$/.test(type?.[0] ?? "");
}

function keepIfAny<Item>(items: Item[], wanted: (item: Item) => boolean): Item[] {
  const kept = items.filter(wanted);
  return kept.length > 0 ? kept : items;
}

/** Of the definitions that share a name, those that a call runs: bodies over signatures, and overloads that fit. */
function called(defs: Def[], argCount: number | undefined): Def[] {
  if (defs.length < 2) return defs;
  const values = keepIfAny(defs, (def) => !["interface", "type", "module"].includes(definitionOf(def).kind));
  return [...Map.groupBy(values, (def) => definitionOf(def).qualified).values()].flatMap((overloads) => {
    const bodies = keepIfAny(overloads, (def) => !definitionOf(def).bodiless);
    if (argCount === undefined) return bodies;
    // A Java field may have a method's name.
    return keepIfAny(
      keepIfAny(bodies, (def) => definitionOf(def).kind !== "field"),
      (def) => takes(definitionOf(def), argCount),
    );
  });
}

class FileResolver {
  readonly edges: Edge[] = [];
  readonly unresolved: Unresolved[] = [];
  readonly evaluator: Evaluator;
  readonly #unit: Unit;

  constructor(units: Units, unit: Unit) {
    this.evaluator = new Evaluator(units, unit);
    this.#unit = unit;
  }

  /** Containment, and each method's link to the one that it overrides. */
  addStructure(): void {
    const { evaluator } = this;
    const unit = this.#unit;
    for (const [index, { kind, name, parent }] of unit.facts.definitions.entries()) {
      const id = unit.nodeIds[index] as number;
      if (parent < 0) continue;
      evaluator.begin();
      this.edges.push([unit.nodeIds[parent] as number, "contains", id, 0, "resolved"]);
      if (kind !== "method" || !unit.facts.definitions[parent]?.bases) continue;
      for (const base of this.#evaluate(["get", ["super", parent], name]).filter(isDef))
        this.edges.push([id, "implements", idOf(base), 0, "resolved"]);
    }
  }

  add([index, kind, line, target, argCount, basis]: Reference): void {
    this.evaluator.begin();
    const source = this.#unit.nodeIds[index] as number;
    const values = this.#evaluate(target);
    const defs = values.filter(isDef);
    if (kind === "references" && defs.length === 0) return;
    const link = (edge: EdgeKind, targets: number[], how: Basis = "resolved"): void => {
      for (const id of targets) if (id !== source || edge === "calls") this.edges.push([source, edge, id, line, how]);
    };
    const before = this.edges.length;

    if (kind === "imports")
      link(
        kind,
        values.flatMap((value) => this.#filesOf(value)),
      );
    if (kind === "references") link(kind, called(defs, undefined).map(idOf));
    if (kind === "extends") {
      const isInterface = (definition?: Definition): boolean => definition?.kind === "interface";
      for (const def of keepIfAny(defs, (each) => TYPE_KINDS.has(definitionOf(each).kind))) {
        link(
          isInterface(definitionOf(def)) && !isInterface(this.#unit.facts.definitions[index])
            ? "implements"
            : "extends",
          [idOf(def)],
        );
      }
    }
    if (kind === "calls" && basis && basis !== "react") {
      const isHandler = (def: Def): boolean => basis !== "callback" || FUNCTION_KINDS.has(definitionOf(def).kind);
      for (const def of called(defs, undefined))
        link(isHandler(def) ? "calls" : "references", [idOf(def)], isHandler(def) ? basis : "resolved");
      return;
    }
    if (kind === "calls") {
      link(kind, called(this.#callees(target, values, argCount ?? 0), argCount).map(idOf), basis);
      if (this.edges.length === before) link(kind, this.#guess(target, values, argCount ?? 0).map(idOf), "guess");
    }
    if (this.edges.length === before && kind !== "references") this.#addUnresolved(source, kind, line, target, values);
  }

  #evaluate(expr: Expr): Value[] {
    return this.evaluator.evaluate(expr, this.evaluator.names.contextOf(this.#unit));
  }

  /** An overload that fits may be in a base, behind the type's own of that name. */
  #inheritedOverloads(defs: Def[], argCount: number): Def[] {
    const [first] = defs;
    if (!first || defs.some((def) => takes(definitionOf(def), argCount))) return defs;
    const { name, parent } = definitionOf(first);
    const inherited = parent > 0 ? this.evaluator.evaluate(["get", ["super", parent], name], first.context) : [];
    const fitting = inherited.filter(isDef).filter((def) => takes(definitionOf(def), argCount));
    return fitting.length > 0 || inherited.some(isForeign) ? fitting : defs;
  }

  #callees(target: Expr, values: Value[], argCount: number): Def[] {
    const { evaluator } = this;
    const { traits, language } = this.#unit;
    const defs = values.filter(isDef);
    // `super(…)` and `this(…)` run a constructor.
    if (target?.[0] === "super" || (target?.[0] === "self" && !language?.selfParameter))
      return values
        .slice(0, 1)
        .flatMap((type) => (type.is === "instance" ? evaluator.names.def(type.unit, type.index) : []));
    if (traits.inheritedOverloads) return this.#inheritedOverloads(defs, argCount);
    const isPlain = defs.length === values.length && defs.length > 0 && !defs.some(isAlias);
    if (isPlain || !traits.functionValues) return defs;
    // A variable that only renames a function passes its calls on, and so do `call`, `apply` and a CommonJS module.
    const renamed = evaluator.read(defs.filter(isAlias));
    if (traits.callAndApply && values.length === 0 && target?.[0] === "get" && /^(?:call|apply)$/.test(target[2]))
      return this.#evaluate(target[1])
        .filter(isDef)
        .filter((def) => definitionOf(def).params);
    const modules = traits.commonJs ? values.filter(({ is }) => is === "module") : [];
    return [...values, ...renamed, ...evaluator.members.get(modules, "default")].filter(isDef);
  }

  /** A match by name alone: for a method on an unknown receiver, or in a language whose imports are not followed. */
  #guess(target: Expr, values: Value[], argCount: number): Def[] {
    if (values.length > 0 && !this.#unit.language?.extensionMethods && !this.#unit.language?.bareCalls) return [];
    const name = lastName(target);
    const { visibility, bareCalls } = this.#unit.language ?? {};
    // A Ruby module calls methods of whatever class includes it.
    const isInMixin = bareCalls && target?.[0] === "own" && this.#unit.facts.definitions[target[1]]?.kind === "module";
    const isMember = target?.[0] === "get" || isInMixin;
    const isFollowed = visibility !== undefined;
    // Nothing in Ruby has a declared type, so one word is too little to go by.
    const isEveryday = EVERYDAY.has(name) || (bareCalls && !name.includes("_"));
    if (!name || (isMember && isEveryday) || (!isMember && isFollowed)) return [];
    if (values.length > 0 && !isInMixin) {
      // What an outside type derives from is not known, so an extension of another type may fit it.
      const extensions = values.every(isForeign) ? called(extensionsNamed(this.evaluator, name), argCount) : [];
      return extensions.length === 1 ? extensions : [];
    }
    const namesakes = this.evaluator.names.callables(name, this.#unit.family, MAX_NAMESAKES);
    if (!isFollowed) return namesakes;
    // Ruby's accessors have the commonest names of all.
    const isMethod = ({ kind, bodiless, type }: Definition): boolean =>
      kind === "method" && !(bareCalls && bodiless && type);
    const fitting = called(
      namesakes.filter((def) => isMethod(definitionOf(def)) && takes(definitionOf(def), argCount)),
      argCount,
    );
    // Where the rest only override one method, the call is to that one.
    const roots = fitting.filter((base) => fitting.every((def) => def === base || this.#overrides(def, base)));
    return roots.length === 1 ? roots : [];
  }

  #overrides(method: Def, base: Def): boolean {
    const owner = base.context.unit.facts.definitions[definitionOf(base).parent];
    return this.evaluator.members
      .lineage({ is: "instance", unit: method.context.unit, index: definitionOf(method).parent, args: [] })
      .some((type) => type.is === "instance" && definitionOf(type) === owner);
  }

  #filesOf(value: Value): number[] {
    const unit = value.is === "def" ? value.context.unit : value.is === "module" ? value.unit : undefined;
    if (value.is !== "namespace") return unit?.nodeIds.slice(0, 1) ?? [];
    const files = this.evaluator.names.filesIn(value.name);
    return files.filter(({ language }) => familyOf(language) === value.family).map(({ node }) => node);
  }

  /** With its module, a call that leaves the project can be followed into another one. */
  #addUnresolved(source: number, kind: EdgeKind, line: number, target: Expr, values: Value[]): void {
    const outside = values.find((value) => value.is === "external" || value.is === "namespace");
    const [module, path] =
      outside?.is === "namespace"
        ? [outside.name.replace(/\.?[^.]*$/, ""), outside.name.split(".").slice(-1)]
        : [outside?.module ?? "", outside?.path ?? []];
    const name = path.join(".") || lastName(target);
    if (name && (outside || values.length === 0)) this.unresolved.push([source, kind, line, name, module]);
  }
}

/** Turns one file's references into edges. */
export function resolveFile(units: Units, unit: Unit, references: readonly Reference[]): Resolution {
  const resolver = new FileResolver(units, unit);
  resolver.addStructure();
  for (const reference of references) resolver.add(reference);
  return { edges: resolver.edges, unresolved: resolver.unresolved, keys: resolver.evaluator.names.keys };
}
