import type { MemberSource } from "../languages/traits.ts";
import { scopeFunction } from "./builtins.ts";
import type { Resolver } from "./resolver.ts";
import { type Def, definitionOf, external, firstOf, isDef, isForeign, type Value } from "./values.ts";

const MAX_EXTENSIONS = 200;

/** `types` are the object and its bases. */
type Finder = (evaluator: Resolver, object: Value, name: string, types: Value[]) => Value[];

/** The name under which others can add to a type or a namespace. */
function pathOf(value: Value): string | undefined {
  if (value.is === "instance" || value.is === "def") return definitionOf(value).qualified;
  if (value.is === "external") return value.path.join(".");
  if (value.is === "builtin") return value.name === "list" ? "Array" : value.name;
  return value.is === "namespace" ? value.name : undefined;
}

/** Every extension method of this name, whatever type it is for. */
export function extensionsNamed({ names, from }: Resolver, name: string): Def[] {
  const namesakes = from.language?.extensionMethods ? names.callables(name, from.family, MAX_EXTENSIONS) : [];
  return namesakes.filter((def) => definitionOf(def).receiver !== undefined);
}

const extensions: Finder = (evaluator, _object, name, types) => {
  const all = extensionsNamed(evaluator, name);
  const receivers = all.length > 0 ? [...types.flatMap((type) => pathOf(type)?.split(".").at(-1) ?? []), ""] : [];
  return firstOf(receivers, (receiver) => all.filter((def) => definitionOf(def).receiver === receiver));
};

/** Any file can add to a C++ namespace, a Ruby class or a Swift type, even to one from outside. */
const reopened: Finder = ({ names, from }, _object, name, types) =>
  firstOf(types.map(pathOf), (path) => (path ? names.qualified(`${path}.${name}`, from.family) : []));

const throughAlias: Finder = (evaluator, object, name) =>
  isDef(object) && definitionOf(object).kind === "type"
    ? evaluator.members.get(
        evaluator.typeOf(object).filter((type) => !isDef(type)),
        name,
      )
    : [];

/** Java sees Kotlin's objects through a field, and its properties through methods. */
const fromKotlin: Finder = ({ members }, object, name) => {
  if (object.is !== "def" && object.is !== "instance") return [];
  if (name === "INSTANCE" || name === "Companion") return [object];
  const [, first, rest] = /^[gs]et([A-Z])(.*)/.exec(name) ?? [];
  return (first ? [`${first.toLowerCase()}${rest}`, `is${first}${rest}`] : [])
    .flatMap((property) => members.of(object, property).filter(isDef))
    .filter((def) => def.context.unit.traits.fieldAccessors && definitionOf(def).kind === "field");
};

/** The numbered fields of a Rust tuple or tuple struct. */
const numbered: Finder = (evaluator, object, name) => {
  if (!/^\d+$/.test(name)) return [];
  const held =
    object.is === "instance"
      ? evaluator.evaluate(definitionOf(object).type ?? null, evaluator.members.contextOf(object))
      : [object];
  return held.flatMap((each) =>
    each.is === "builtin" && each.name === "tuple" ? (each.args[Number(name)]?.() ?? []) : each,
  );
};

/** What is left comes from a base outside the project, and is nothing to guess about. */
const outside: Finder = ({ members, from }, object, name, types) => {
  if (object.is === "instance") return types.filter(isForeign).flatMap((base) => members.of(base, name));
  // A project may add a little to a namespace such as `std`.
  const isNamespace = from.traits.openNamespaces && isDef(object) && definitionOf(object).kind === "module";
  return isNamespace ? [external("", [definitionOf(object).qualified, name])] : [];
};

const scopeFunctions: Finder = (_evaluator, object, name) => scopeFunction(object, name);

const FINDERS: Record<MemberSource, Finder> = {
  extensions,
  scopeFunctions,
  reopened,
  throughAlias,
  fromKotlin,
  numbered,
  outside,
};

/** Members that a type does not declare, by the language of the file that asks. */
export function addedMembers(evaluator: Resolver, object: Value, name: string): Value[] {
  const finders = evaluator.from.traits.addedMembers;
  if (!finders) return [];
  const types = object.is === "instance" ? evaluator.members.lineage(object) : [object];
  return firstOf(finders, (source) => FINDERS[source](evaluator, object, name, types));
}
