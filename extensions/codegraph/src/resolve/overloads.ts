import { type Expr, lastName } from "../extract/facts.ts";
import type { Resolver } from "./resolver.ts";
import { BOXES, foreignType, NUMBERS, stepsToBase } from "./standard-types.ts";
import { type Context, type Def, definitionOf, type Instance, type Value } from "./values.ts";

/** What each way of passing an argument costs. The overload that costs least is the one that is called. */
const COST = { boxing: 20, anything: 30, rest: 40, unknownBase: 100, conversion: 200, impossible: 10_000 };
const LAMBDA = "=>";

/** A standard type by its name, one of the project, an array, or nothing when it is unknown. */
type Type = string | Instance | { item: Type } | undefined;

const isPrimitive = (type: Type): boolean => type === "boolean" || NUMBERS.includes(type as string);
const named = (name?: string): Type => (name?.endsWith("[]") ? { item: name.slice(0, -2) } : name);

const writtenTypes = (overload = ""): string[] => overload.slice(1, overload.lastIndexOf(")")).split(",");

function typeOf(values: readonly Value[]): Type {
  const value = values.find((each) => each.is !== "builtin" || each.name !== "null") ?? values[0];
  switch (value?.is) {
    case "instance":
      return value;
    case "fn":
      return LAMBDA;
    case "namespace":
      return named(foreignType(value.name.split(".")));
    case "external":
      return named(foreignType(value.path));
    case "builtin": {
      if (value.name === "list") return { item: typeOf(value.args[0]?.() ?? []) };
      if (value.name !== "widest") return value.name === "other" ? undefined : value.name;
      const operands = value.args.map((operand) => typeOf(operand()));
      return ["String", "double", "float", "long", "boolean"].find((type) => operands.includes(type)) ?? "int";
    }
    default:
      return undefined;
  }
}

function costOfStandard(given: string, wanted: Type): number {
  if (given === "null") return isPrimitive(wanted) ? COST.impossible : 0;
  if (given === LAMBDA) return isPrimitive(wanted) || wanted === "String" ? COST.impossible : 0;
  if (typeof wanted !== "string") return COST.impossible;
  const [from, to] = [BOXES.get(given) ?? given, BOXES.get(wanted) ?? wanted];
  const boxing = isPrimitive(given) === isPrimitive(wanted) ? 0 : COST.boxing;
  if (from === to) return boxing;
  if (isPrimitive(wanted)) {
    const steps = NUMBERS.indexOf(to) - NUMBERS.indexOf(from);
    return NUMBERS.includes(from) && steps > 0 && to !== "char" ? boxing + steps : COST.impossible;
  }
  if (isPrimitive(given)) return wanted === "Number" ? COST.boxing + 1 : COST.impossible;
  return Math.min(
    stepsToBase(given, wanted),
    wanted === "String" || BOXES.has(wanted) ? COST.impossible : COST.unknownBase,
  );
}

function costOf(resolver: Resolver, given: Type, wanted: Type): number {
  if (wanted === "VaList") return given === wanted ? 0 : COST.impossible;
  if (given === undefined) return 0;
  // A pointer is taken for what it points at.
  if (wanted === "char*") return given === "char*" || given === "char" || given === "null" ? 0 : COST.impossible;
  if (given === "char*" && wanted === "String") return COST.boxing;
  // A type parameter takes whatever `Object` does.
  if (wanted === undefined || wanted === "Object")
    return given === LAMBDA ? COST.conversion : COST.anything + (isPrimitive(given) ? 1 : 0);
  if (typeof given === "string") return costOfStandard(given, wanted);
  if ("item" in given) {
    if (typeof wanted === "string" || !("item" in wanted)) return COST.impossible;
    if (given.item === undefined || given.item === wanted.item) return 0;
    if (isPrimitive(given.item) || isPrimitive(wanted.item)) return COST.impossible;
    return (
      Math.min(COST.anything - 1, costOf(resolver, given.item, wanted.item)) +
      (wanted.item === "String" ? COST.impossible : 0)
    );
  }
  const costs = resolver.members.lineage(given).map((base, steps) => {
    const type = typeOf([base]);
    if (typeof type === "string") return steps + costOfStandard(type, wanted);
    const isSame =
      base.is === "instance" &&
      typeof wanted === "object" &&
      "is" in wanted &&
      definitionOf(base) === definitionOf(wanted);
    return isSame ? steps : COST.impossible;
  });
  return Math.min(...costs);
}

function costOfCall(resolver: Resolver, overload: Def, given: readonly Type[]): number {
  const { params = [], variadic } = definitionOf(overload);
  const ceiling = resolver.from.traits.overloads === "converting" ? COST.conversion : COST.impossible;
  const written = writtenTypes(definitionOf(overload).overload);
  const wanted = params.map((param, i) =>
    written[i] === "char*" ? "char*" : typeOf(resolver.read(resolver.evaluate(param, overload.context))),
  );
  const costs = given.map((type, i) => {
    const isRest = variadic && i >= wanted.length - 1;
    const cost = costOf(resolver, type, isRest ? wanted.at(-1) : wanted[i]);
    const asArray = isRest && given.length === wanted.length && type !== undefined;
    // An array can be passed in place of all the remaining arguments.
    return Math.min(ceiling, cost, asArray ? costOf(resolver, type, { item: wanted.at(-1) }) - COST.rest : Infinity);
  });
  return costs.reduce((sum, cost) => sum + cost, variadic ? COST.rest : 0);
}

/** Of overloads that take this many arguments, those that their types fit best. */
export function bestOverloads(resolver: Resolver, overloads: Def[], args: readonly Expr[], context: Context): Def[] {
  if (overloads.length < 2) return overloads;
  const given = args.map((arg) => {
    const values = resolver.read(resolver.evaluate(arg, context));
    const call = arg?.[0] === "shared" ? context.unit.facts.shared[arg[1]] : arg;
    const callee =
      call?.[0] === "call" && call[1]?.[0] === "shared" ? context.unit.facts.shared[call[1][1]] : call?.[1];
    // The name of a standard method says what it gives, whatever it is called on.
    return values.length === 0 && call?.[0] === "call"
      ? named(foreignType(["", lastName(callee as Expr)]))
      : typeOf(values);
  });
  const costs = overloads.map((overload) => costOfCall(resolver, overload, given));
  const least = Math.min(...costs);
  return overloads.filter((_, i) => costs[i] === least);
}

/** Whether one method has the parameters of another, which may have a type parameter in place of some. */
export function hasParametersOf(method: Def, base: Def): boolean {
  const [own, inherited] = [definitionOf(method), definitionOf(base)];
  if (!own.overload || !inherited.overload || own.overload === inherited.overload) return true;
  const [types = [], baseTypes = []] = [own, inherited].map(({ overload }) => writtenTypes(overload));
  const generics = [inherited, base.context.unit.facts.definitions[inherited.parent]].flatMap(
    (each) => each?.generics ?? [],
  );
  return (
    types.length === baseTypes.length &&
    own.params?.length === inherited.params?.length &&
    own.overload.endsWith("const") === inherited.overload.endsWith("const") &&
    baseTypes.every((type, i) => type === types[i] || generics.includes(type.replace(/\W+$/, "")))
  );
}
