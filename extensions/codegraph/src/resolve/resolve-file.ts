import {
  type Basis,
  type Definition,
  type EdgeKind,
  type Expr,
  FUNCTION_KINDS,
  lastName,
  type Reference,
  TYPE_KINDS,
} from "../extract/facts.ts";
import { familyOf } from "../languages/index.ts";
import { Callees, called, keepIfAny } from "./callees.ts";
import { Evaluator } from "./evaluator.ts";
import { hasParametersOf } from "./overloads.ts";
import type { Unit } from "./unit.ts";
import type { Units } from "./units.ts";
import { type Def, definitionOf, firstOf, isDef, type Value } from "./values.ts";

const OVERRIDING = new Set(["method", "property", "field"]);

export type Edge = [source: number, kind: EdgeKind, target: number, line: number, basis: Basis];
export type Unresolved = [source: number, kind: EdgeKind, line: number, name: string, module: string];

export interface Resolution {
  edges: Edge[];
  unresolved: Unresolved[];
  keys: Set<string>;
}

export const idOf = ({ context, index }: Def): number => context.unit.nodeIds[index] as number;

class FileResolver {
  readonly edges: Edge[] = [];
  readonly unresolved: Unresolved[] = [];
  readonly evaluator: Evaluator;
  readonly #unit: Unit;
  readonly #callees: Callees;

  constructor(units: Units, unit: Unit) {
    this.evaluator = new Evaluator(units, unit);
    this.#unit = unit;
    this.#callees = new Callees(this.evaluator);
  }

  /** Containment, and each method's link to the one that it overrides. */
  addStructure(): void {
    const { evaluator } = this;
    const unit = this.#unit;
    for (const [index, { kind, parent }] of unit.facts.definitions.entries()) {
      const id = unit.nodeIds[index] as number;
      if (parent < 0) continue;
      evaluator.begin();
      this.edges.push([unit.nodeIds[parent] as number, "contains", id, 0, "resolved"]);
      if (!OVERRIDING.has(kind) || !unit.facts.definitions[parent]?.bases) continue;
      // In the languages with overloads, a field only hides another.
      if (kind === "field" && unit.traits.overloads) continue;
      for (const base of this.#overridden(evaluator.names.def(unit, index)))
        this.edges.push([id, "implements", idOf(base), 0, "resolved"]);
    }
  }

  add([index, kind, line, target, args, basis, onConstant]: Reference): void {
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
      // In a language whose names are not followed, a name is all there is to go by.
      if (defs.length === 0 && !this.#unit.language?.visibility)
        link(kind, this.#callees.of(target, values).defs.map(idOf), "guess");
      return;
    }
    if (kind === "calls") {
      const found = this.#callees.of(target, values, args, onConstant === true);
      link(kind, found.defs.map(idOf), found.basis === "resolved" ? (basis ?? "resolved") : found.basis);
      if (basis === "react") link(kind, called(this.#callees.rendered(values), undefined).map(idOf), basis);
    }
    if (this.edges.length === before && kind !== "references") this.#addUnresolved(source, kind, line, target, values);
  }

  #evaluate(expr: Expr): Value[] {
    return this.evaluator.evaluate(expr, this.evaluator.names.contextOf(this.#unit));
  }

  /** The nearest method of that name through each base. */
  #overridden(method: Def): Def[] {
    const { members } = this.evaluator;
    const { name, parent } = definitionOf(method);
    const container = this.#unit.facts.definitions[parent] as Definition;
    const context = members.contextOf({ is: "instance", unit: this.#unit, index: parent, args: [] });
    const bases = this.evaluator.read(
      (container.bases ?? []).flatMap((base) => this.evaluator.evaluate(base, context)),
    );
    return bases.flatMap((base) =>
      firstOf(base.is === "instance" ? members.lineage(base) : [], (type) =>
        members
          .inLineage([type], name)
          .filter(isDef)
          .filter((def) => definitionOf(def) !== definitionOf(method) && hasParametersOf(method, def)),
      ),
    );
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
