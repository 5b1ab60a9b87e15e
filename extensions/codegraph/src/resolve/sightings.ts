import type { Sighting } from "../extract/facts.ts";
import { Callees, called } from "./callees.ts";
import { Evaluator } from "./evaluator.ts";
import { idOf } from "./resolve-file.ts";
import type { Unit } from "./unit.ts";
import type { Units } from "./units.ts";
import { definitionOf, isDef } from "./values.ts";

/** A sighting, with the definitions that it means. */
export interface Meaning extends Pick<Sighting, "line" | "role"> {
  nodes: number[];
  /** With `some`, it means one of the nodes. With `sure` and no nodes, it is a local or from outside the project. */
  certainty: "sure" | "some" | "unknown";
  /** It is read from an object of unknown type. */
  isLooseMember?: boolean;
}

export function resolveSightings(units: Units, unit: Unit, sightings: readonly Sighting[]): Meaning[] {
  const evaluator = new Evaluator(units, unit);
  const callees = new Callees(evaluator);
  const context = evaluator.names.contextOf(unit);
  return sightings.map(({ line, role, target = null, args }): Meaning => {
    evaluator.begin();
    const values = role === "local" ? [] : evaluator.evaluate(target, context);
    const defs = values.filter(isDef);
    const call = role === "call" ? callees.of(target, values, args) : undefined;
    if (call && call.defs.length > 0 && call.basis !== "guess")
      return { line, role, nodes: call.defs.map(idOf), certainty: call.basis === "overload" ? "some" : "sure" };
    const isTie =
      role === "value" && new Set(called(defs, undefined).map((def) => definitionOf(def).overload)).size > 1;
    if (defs.length > 0) return { line, role, nodes: defs.map(idOf), certainty: isTie ? "some" : "sure" };
    // A bare name that was not found, or an import that was not followed, may still be the project's.
    const root = target?.[0] === "own" ? target[3] : target;
    const isOutside = values.some((value) =>
      value.is === "external"
        ? !/^[.~#]|^@\/|^(?:crate|super|self)$/.test(value.module) && (value.module !== "" || root?.[0] === "get")
        : value.is === "namespace"
          ? root?.[0] === "get"
          : true,
    );
    return {
      line,
      role,
      nodes: [],
      certainty: role === "local" || isOutside ? "sure" : "unknown",
      isLooseMember: role === "value" && root?.[0] === "get" && values.length === 0,
    };
  });
}
