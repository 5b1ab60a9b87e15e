import { type Arguments, type Basis, type Definition, type Expr, lastName } from "../extract/facts.ts";
import { extensionsNamed } from "./added-members.ts";
import { type Evaluator, takes } from "./evaluator.ts";
import { bestOverloads, hasParametersOf } from "./overloads.ts";
import type { Unit } from "./unit.ts";
import { type Def, definitionOf, firstOf, isDef, isForeign, type Value } from "./values.ts";

/** More namesakes than this, and a guess is no better than a search. */
const MAX_NAMESAKES = 6;
/** On an unknown receiver these far more often belong to the language's own types. They are never guessed, only resolved. */
const EVERYDAY = new Set(
  "add append apply bind call clear close concat copy count decode delete encode entries error extend filter find flush forEach format get has includes index insert items join keys len lower map match next open pop push read reduce remove replace reverse search seek set shift slice sort split start strip test then toString trim update upper values write Close Error Len Lock Read String Unlock Write Add Append Contains Equals Remove ToString any? begin end data front back clone contains each empty empty? equals erase first fmt include? invoke isEmpty is_empty is_none is_some iter key? last length lock plus put size to_s to_string unwrap".split(
    " ",
  ),
);

function isAlias(def: Def): boolean {
  const { kind, type } = definitionOf(def);
  return kind === "variable" && /^(?:id|get)$/.test(type?.[0] ?? "");
}

export function keepIfAny<Item>(items: Item[], wanted: (item: Item) => boolean): Item[] {
  const kept = items.filter(wanted);
  return kept.length > 0 ? kept : items;
}

function isBodyOf(body: Def, signature: Def): boolean {
  return !definitionOf(body).bodiless && definitionOf(signature).bodiless === true && hasParametersOf(body, signature);
}

/** Of the definitions that share a name, those that a call runs: bodies over signatures, and overloads that fit. */
export function called(defs: Def[], argCount: number | undefined): Def[] {
  if (defs.length < 2) return defs;
  const values = keepIfAny(defs, (def) => !["interface", "type", "module"].includes(definitionOf(def).kind));
  return [...Map.groupBy(values, (def) => definitionOf(def).qualified).values()].flatMap((overloads) => {
    // A prototype may spell a type otherwise than its body does.
    const isRespelled = (signature: Def, body: Def): boolean =>
      body.context.unit.traits.openNamespaces === true &&
      !definitionOf(body).bodiless &&
      body.context.unit !== signature.context.unit &&
      definitionOf(body).params?.length === definitionOf(signature).params?.length &&
      !overloads.some((each) => isBodyOf(body, each));
    const bodies = overloads.filter(
      (def) =>
        !definitionOf(def).bodiless || !overloads.some((other) => isBodyOf(other, def) || isRespelled(def, other)),
    );
    if (argCount === undefined) return bodies;
    // A Java field may have a method's name.
    return keepIfAny(
      keepIfAny(bodies, (def) => definitionOf(def).kind !== "field"),
      // Default values are written on the prototype.
      (def) => overloads.some((each) => (each === def || isBodyOf(def, each)) && takes(definitionOf(each), argCount)),
    );
  });
}

/** Finds the definitions that one file's calls run. */
export class Callees {
  readonly evaluator: Evaluator;
  readonly #unit: Unit;

  constructor(evaluator: Evaluator) {
    this.evaluator = evaluator;
    this.#unit = evaluator.from;
  }

  /** `values` are what `target` evaluates to. */
  of(target: Expr, values: Value[], args: Arguments = 0, onConstant?: boolean): { defs: Def[]; basis: Basis } {
    const { evaluator } = this;
    const argCount = typeof args === "number" ? args : args.length;
    const direct = this.#callees(target, values, argCount);
    const candidates = called(direct.length > 0 ? direct : this.#besideArguments(target, args), argCount);
    if (candidates.length === 0) return { defs: this.#guess(target, values, argCount), basis: "guess" };
    if (candidates.length === 1 || !this.#unit.traits.overloads) return { defs: candidates, basis: "resolved" };
    const given = typeof args === "number" ? [] : args;
    const best = bestOverloads(evaluator, candidates, given, evaluator.names.contextOf(this.#unit));
    const defs = keepIfAny(best, (def) => definitionOf(def).overload?.endsWith("const") === onConstant);
    const isTie = new Set(defs.map((def) => definitionOf(def).overload)).size > 1;
    return { defs, basis: isTie ? "overload" : "resolved" };
  }

  /** The components that an element renders, through `memo` and `lazy`. */
  rendered(values: Value[]): Def[] {
    const held = this.evaluator.read(values);
    const loaded = held.filter(({ is }) => is === "module" || is === "shape");
    return [...held, ...this.evaluator.members.get(loaded, "default")].filter(isDef);
  }

  /** The methods of this name in all the bases of a method's type, nearest first. */
  inherited(method: Def): Def[] {
    const { evaluator } = this;
    const { name, parent } = definitionOf(method);
    return evaluator
      .evaluate(["super", parent], method.context)
      .flatMap((base) => (base.is === "instance" ? evaluator.members.lineage(base) : []))
      .flatMap((base) => evaluator.members.inLineage([base], name).filter(isDef))
      .filter((def) => definitionOf(def) !== definitionOf(method));
  }

  #evaluate(expr: Expr): Value[] {
    return this.evaluator.evaluate(expr, this.evaluator.names.contextOf(this.#unit));
  }

  /** C++ also looks for a function in the namespaces of its arguments' types. */
  #besideArguments(target: Expr, args: Arguments): Def[] {
    const { evaluator } = this;
    if (!this.#unit.traits.openNamespaces || typeof args === "number" || target?.[0] === "get") return [];
    const types = evaluator.read(args.flatMap((arg) => this.#evaluate(arg)));
    return firstOf(types, (type) =>
      (type.is === "instance"
        ? evaluator.names.qualified(definitionOf(type).qualified.replace(/\w+$/, lastName(target)), this.#unit.family)
        : []
      ).filter((def) => definitionOf(def).kind === "function"),
    );
  }

  /** An overload that fits may be in a base, behind the type's own of that name. */
  #withInherited(defs: Def[], argCount: number): Def[] {
    const [first] = defs;
    const fits = (def: Def): boolean => takes(definitionOf(def), argCount);
    if (!first || definitionOf(first).parent <= 0) return defs;
    if (defs.some(fits) && (argCount === 0 || !this.#unit.traits.overloads)) return defs;
    const fitting = defs.filter(fits);
    for (const base of this.inherited(first).filter(fits))
      if (!fitting.some((def) => hasParametersOf(def, base))) fitting.push(base);
    if (fitting.length > 0) return fitting;
    const { name, parent } = definitionOf(first);
    return this.evaluator.evaluate(["get", ["super", parent], name], first.context).some(isForeign) ? [] : defs;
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
    if (traits.inheritedOverloads) return this.#withInherited(defs, argCount);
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
      const extensions = values.every((value) => isForeign(value) || value.is === "builtin")
        ? called(extensionsNamed(this.evaluator, name), argCount)
        : [];
      return extensions.length === 1 ? extensions : [];
    }
    // A macro may have given a known type this method, and another type's would then be the wrong one.
    const isKnown = (value: Value): boolean => value.is === "instance" && definitionOf(value).kind === "struct";
    if (
      this.#unit.traits.exactOwners &&
      target?.[0] === "get" &&
      this.evaluator.read(this.#evaluate(target[1])).some(isKnown)
    )
      return this.evaluator.names
        .callables(name, this.#unit.family, MAX_NAMESAKES)
        .filter((def) => def.context.unit.facts.definitions[definitionOf(def).parent]?.kind === "interface")
        .slice(0, 1);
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
}
