import type { Evaluation, Names } from "./names.ts";
import type { Unit } from "./unit.ts";
import type { Context, Def, Instance, Value } from "./values.ts";

/** The evaluator as the search for members uses it, since each calls the other. */
export interface Resolver extends Evaluation {
  names: Names;
  /** The file that is being resolved. */
  from: Unit;
  read(values: readonly Value[]): Value[];
  typeOf(def: Def): Value[];
  members: Evaluation["members"] & {
    of(object: Value, name: string): Value[];
    lineage(instance: Instance): Value[];
    contextOf(instance: Instance): Context;
  };
}
