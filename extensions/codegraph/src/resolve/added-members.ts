import type { MemberSource } from "../languages/traits.ts";
import { entriesOf, isMap, itemsOf, scopeFunction } from "./builtins.ts";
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

const CONTAINER_MEMBER =
  /^(?:size|empty|clear|erase|insert|emplace\w*|(?:push|pop)(?:_\w+)?|front|back|at|swap|resize|reserve|assign|count|data|store)$/;

/** C++'s iterators are taken for their containers, and its smart pointers for what they point at. */
const pointees: Finder = (evaluator, object, name) => {
  const { members } = evaluator;
  const giving = (values: Value[]): Value[] => [{ is: "fn", params: [], result: () => values }];
  if (object.is === "instance" && name !== "operator->") {
    const arrows = members.of(object, "operator->").filter(isDef);
    const behind = arrows.flatMap((arrow) => evaluator.typeOf(arrow)).flatMap((each) => members.of(each, name));
    return behind.length === 0 && /^(?:get|release|value)$/.test(name) ? giving([object]) : behind;
  }
  if (object.is !== "builtin" || object.args.length === 0 || CONTAINER_MEMBER.test(name)) return [];
  if (/^(?:c?r?(?:begin|end)|find|(?:lower|upper)_bound)$/.test(name)) return giving([object]);
  if (name === "top" || name === "load") return giving(itemsOf(object));
  return /^(?:pair|tuple)$/.test(object.name)
    ? []
    : members.get(isMap(object) ? [entriesOf(object)] : itemsOf(object), name);
};

/** Rust's `Deref`. */
const dereferenced: Finder = (evaluator, object, name) =>
  (object.is === "instance" ? evaluator.members.of(object, "Target").filter(isDef) : [])
    .flatMap((target) => evaluator.typeOf(target))
    .flatMap((each) => evaluator.members.of(each, name));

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
  pointees,
  dereferenced,
  outside,
};

/** Members that a type does not declare, by the language of the file that asks. */
export function addedMembers(evaluator: Resolver, object: Value, name: string): Value[] {
  const finders = evaluator.from.traits.addedMembers;
  if (!finders) return [];
  const types = object.is === "instance" ? evaluator.members.lineage(object) : [object];
  return firstOf(finders, (source) => FINDERS[source](evaluator, object, name, types));
}
