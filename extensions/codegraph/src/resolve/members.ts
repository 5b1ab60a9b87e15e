import { entryOf, gather } from "../collections.ts";
import { type Definition, TYPE_KINDS } from "../extract/facts.ts";
import { addedMembers } from "./added-members.ts";
import { builtinMember, thenOf } from "./builtins.ts";
import type { Resolver } from "./resolver.ts";
import {
  type Context,
  type Def,
  definitionOf,
  external,
  firstOf,
  type Instance,
  isDef,
  once,
  type Value,
} from "./values.ts";

const MAX_ANCESTORS = 40;
const MAX_PATH = 6;

const isFieldApart = (def: Def): boolean =>
  def.context.unit.traits.fieldsApart === true && definitionOf(def).kind === "field";

/** Finds the members of types, modules and objects. */
export class Members {
  readonly #evaluator: Resolver;
  readonly #lineages = new Map<unknown, Value[]>();
  readonly #detachedMembers = new Map<Definition, Map<string, Def[]>>();

  constructor(evaluator: Resolver) {
    this.#evaluator = evaluator;
  }

  get(objects: readonly Value[], name: string): Value[] {
    return gather(this.#evaluator.read(objects), (object) => {
      const found = this.of(object, name);
      const added = found.some(isDef) ? [] : addedMembers(this.#evaluator, object, name);
      return added.length > 0 ? added : found;
    });
  }

  /** What a bare name means inside a type or a module. C++'s `namespace a::b` sees into `a` too. */
  inScope(selves: readonly Value[], name: string): Def[] {
    const found = this.get(selves, name).filter(isDef);
    const { names, from } = this.#evaluator;
    const [self] = selves;
    if (found.length > 0 || self?.is !== "instance") return found;
    if (name === "new" && from.traits.bareNew) return [names.def(self.unit, self.index)];
    const { kind, qualified, owner, parent } = definitionOf(self);
    // A C++ method that is written outside its class also sees into the classes around that one.
    const isInner = from.traits.openNamespaces && TYPE_KINDS.has(self.unit.facts.definitions[parent]?.kind ?? "file");
    if (owner || isInner)
      return this.get(this.#evaluator.evaluate(owner ?? ["def", parent], names.contextOf(self.unit)), name).filter(
        isDef,
      );
    const parts = kind === "module" && from.traits.openNamespaces ? qualified.split(".") : [];
    return firstOf(parts.slice(1).keys(), (i) =>
      names.qualified([...parts.slice(0, -1 - i), name].join("."), from.family),
    );
  }

  /** The instance and its bases, in the order in which a member is looked for. */
  lineage(instance: Instance): Value[] {
    const identity = definitionOf(instance);
    const known = instance.args.length === 0 ? this.#lineages.get(identity) : undefined;
    if (known) return known;
    const all: Value[] = [];
    const add = (value: Value): void => {
      if (all.push(value) < MAX_ANCESTORS && value.is === "instance") this.basesOf(value).forEach(add);
    };
    this.#lineages.set(identity, [instance]);
    add(instance);
    // A base that is reached twice counts at its last place, as in Python's method order.
    const isSame = (a: Value, b: Value): boolean =>
      a.is === "instance" && b.is === "instance" && definitionOf(a) === definitionOf(b);
    const lineage = all.filter(
      (value, i) => i === 0 || !all.some((other, j) => (j > i || j === 0) && isSame(value, other)),
    );
    if (instance.args.length === 0) this.#lineages.set(identity, lineage);
    else this.#lineages.delete(identity);
    return lineage;
  }

  basesOf(instance: Instance): Value[] {
    const evaluator = this.#evaluator;
    const definition = definitionOf(instance);
    const extensions = instance.unit.traits.extensionBases
      ? evaluator.names
          .qualified(definition.qualified, instance.unit.family)
          .filter((each) => definitionOf(each).kind === "extension")
      : [];
    const parts: Def[] = [{ is: "def", index: instance.index, context: this.contextOf(instance) }, ...extensions];
    return parts.flatMap((part) =>
      (definitionOf(part).bases ?? []).flatMap((base) => evaluator.read(evaluator.evaluate(base, part.context))),
    );
  }

  /** Looks through types in order. `self` stays the receiver, for a method that returns it. */
  inLineage(lineage: readonly Value[], name: string, self?: Value): Value[] {
    const found = firstOf(lineage, (type) =>
      type.is === "instance" ? this.#declared(type, name, self) : type.is === "shape" ? this.of(type, name) : [],
    );
    return found.length > 0
      ? found
      : firstOf(lineage, (type) => (type.is === "builtin" ? builtinMember(type, name) : []));
  }

  /** What one value has by its declaration. */
  of(object: Value, name: string): Value[] {
    const evaluator = this.#evaluator;
    switch (object.is) {
      case "module":
        // `import()` gives a promise, which is taken for the module itself.
        return name === "then" ? thenOf(() => [object]) : evaluator.names.inModule(object, name);
      case "namespace": {
        const found = evaluator.names.inNamespace(object.name, object.family, name);
        return found.length > 0 ? found : [{ ...object, name: object.name ? `${object.name}.${name}` : name }];
      }
      case "external":
        return [external(object.module, [...object.path, name].slice(-MAX_PATH))];
      case "builtin":
        return builtinMember(object, name);
      case "shape":
        return object.fields.flatMap(([field, expr]) =>
          field === name ? evaluator.evaluate(expr, object.context) : [],
        );
      case "instance":
        return name === "__class__"
          ? [evaluator.names.def(object.unit, object.index)]
          : this.inLineage(this.lineage(object), name, object);
      case "def": {
        const { kind } = definitionOf(object);
        if (name === "prototype") return [object];
        const instance: Instance = { is: "instance", unit: object.context.unit, index: object.index, args: [] };
        if (!TYPE_KINDS.has(kind) && kind !== "module") return this.#detached(instance, name);
        const found = this.inLineage(this.lineage(instance), name, instance);
        return found.length === 0 && name === "new" && kind === "class" ? [object] : found;
      }
      default:
        return [];
    }
  }

  contextOf(instance: Instance, self?: Value): Context {
    const { generics = [] } = definitionOf(instance);
    const isOwn = self === undefined || (self.is === "instance" && definitionOf(self) === definitionOf(instance));
    if (instance.args.length === 0 && isOwn) return this.#evaluator.names.contextOf(instance.unit);
    return {
      unit: instance.unit,
      self,
      generics: new Map(generics.flatMap((name, i) => (instance.args[i] ? [[name, instance.args[i]]] : []))),
      known: new Map(),
    };
  }

  #declared(type: Instance, name: string, self?: Value): Def[] {
    const indexes = type.unit.childrenNamed(type.index, name);
    const own = indexes.length > 0 ? this.contextOf(type, self) : undefined;
    const found = own ? indexes.map((index): Def => ({ is: "def", index, context: own })) : [];
    const isComplete =
      found.some((each) => !definitionOf(each).bodiless && !isFieldApart(each)) ||
      type.unit.traits.detachedMembers === "nowhere";
    return isComplete ? found : [...found, ...this.#detached(type, name)];
  }

  /** Members that are written outside their type: Go's methods, Rust's `impl`, reopened and partial classes. */
  #detached(type: Instance, name: string): Def[] {
    const known = entryOf(this.#detachedMembers, definitionOf(type), () => new Map());
    return once(known, name, () => this.#findDetached(type, name));
  }

  #findDetached(type: Instance, name: string): Def[] {
    const evaluator = this.#evaluator;
    const definition = definitionOf(type);
    const { family, language, traits, facts, path } = type.unit;
    const isLocal = language?.visibility === "folder";
    const candidates = [...new Set([definition.qualified, definition.name])].flatMap((owner) =>
      evaluator.names.qualified(`${owner}.${name}`, family, (place) =>
        isLocal ? place.namespace === facts.namespace : traits.detachedMembers !== "file" || place.path === path,
      ),
    );
    return candidates.filter((candidate) => {
      const { unit } = candidate.context;
      const member = definitionOf(candidate);
      const container = unit.facts.definitions[member.parent];
      const owner = member.owner ?? container?.owner;
      if (owner)
        return (
          isLocal ||
          evaluator
            .evaluate(owner, candidate.context)
            .some(
              (each) =>
                isDef(each) &&
                definitionOf(each).qualified === definition.qualified &&
                (!traits.exactOwners || definitionOf(each) === definition),
            )
        );
      const isReopened =
        language?.visibility === "global" || (traits.partialTypes && unit.facts.namespace === facts.namespace);
      return isReopened && container !== definition && container?.qualified === definition.qualified;
    });
  }
}
