import type { Expr, Sighting } from "../extract/facts.ts";
import { Callees, called, keepIfAny } from "./callees.ts";
import { Evaluator } from "./evaluator.ts";
import { idOf } from "./resolve-file.ts";
import type { Unit } from "./unit.ts";
import type { Units } from "./units.ts";
import { definitionOf, isDef, type Value } from "./values.ts";

/** A sighting, with the definitions that it means. */
export interface Meaning extends Pick<Sighting, "line" | "role"> {
  nodes: number[];
  /** With `some`, it means one of the nodes. With `sure` and no nodes, it is a local or from outside the project. */
  certainty: "sure" | "some" | "unknown";
  /** It is read from an object of unknown type. */
  isLooseMember?: boolean;
  /** The module that it comes from, if that was not found in the project. */
  module?: string;
}

/** What a chain of members starts with. */
function headOf(unit: Unit, expr: Expr): Expr {
  if (expr?.[0] === "shared") return headOf(unit, unit.facts.shared[expr[1]] ?? null);
  return expr?.[0] === "get" ? headOf(unit, expr[1]) : expr;
}

/** A bare name that was not found, or an import that was not followed, may still be the project's. */
function isFromOutside(unit: Unit, target: Expr, value: Value): boolean {
  const head = headOf(unit, target)?.[0];
  // What a library returns, or hands to a callback, can be one of the project's own objects.
  if (head === "call" || head === "parameter" || head === "unwrap" || head === "each") return false;
  if (value.is === "namespace") return target?.[0] === "get";
  if (value.is !== "external") return value.is !== "module";
  if (/^[.~#$]|^@\/|^(?:crate|super|self)$/.test(value.module)) return false;
  // So can a script's global.
  return value.module !== "" || (target?.[0] === "get" && !(head === "id" && unit.traits.functionValues));
}

export function resolveSightings(units: Units, unit: Unit, sightings: readonly Sighting[]): Meaning[] {
  const evaluator = new Evaluator(units, unit);
  const callees = new Callees(evaluator);
  const context = evaluator.names.contextOf(unit);
  return sightings.map(({ line, role, target = null, args }): Meaning => {
    evaluator.begin();
    const values = role === "local" ? [] : evaluator.evaluate(target, context);
    // Where a field and a method share a name, what is neither called nor passed is the field.
    const isRead = role === "value" && args === undefined && (unit.traits.fieldsApart || unit.traits.methodsApart);
    const defs = keepIfAny(values.filter(isDef), (def) => !isRead || definitionOf(def).kind === "field");
    const receivers =
      target?.[0] === "get" && unit.traits.structural ? evaluator.read(evaluator.evaluate(target[1], context)) : [];
    // Any object with such a member fits a type that is written inline.
    if (receivers.some(({ is }) => is === "shape")) return { line, role, nodes: defs.map(idOf), certainty: "unknown" };
    const call = role === "call" ? callees.of(target, values, args) : undefined;
    if (call && call.defs.length > 0 && call.basis !== "guess")
      return { line, role, nodes: call.defs.map(idOf), certainty: call.basis === "overload" ? "some" : "sure" };
    const isTie =
      role === "value" && new Set(called(defs, undefined).map((def) => definitionOf(def).overload)).size > 1;
    if (defs.length > 0) return { line, role, nodes: defs.map(idOf), certainty: isTie ? "some" : "sure" };
    const root = target?.[0] === "own" ? target[3] : target;
    const isOutside = values.length > 0 && values.every((value) => isFromOutside(unit, root, value));
    return {
      line,
      role,
      nodes: [],
      certainty: role === "local" || isOutside ? "sure" : "unknown",
      module: values.find((value) => value.is === "external")?.module,
      isLooseMember: role === "value" && root?.[0] === "get" && values.length === 0,
    };
  });
}
