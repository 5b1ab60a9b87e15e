import { entryOf, gather } from "../collections.ts";
import type { Expr } from "../extract/facts.ts";
import { familyOf, MANIFEST } from "../languages/index.ts";
import { key } from "../store/keys.ts";
import { findModule, findSubmodule, originOf } from "./modules.ts";
import type { Unit } from "./unit.ts";
import type { Member, Place, Units } from "./units.ts";
import { type Context, type Def, definitionOf, external, firstOf, isDef, once, type Value } from "./values.ts";

/** A name may stand for an expression, which has names in turn. */
export interface Evaluation {
  evaluate(expr: Expr, context: Context): Value[];
  members: { get(objects: readonly Value[], name: string): Value[] };
}

/** What has been worked out about one file. */
type Seen = { context: Context } & Record<"modules" | "scope" | "exports", Map<string, Value[]>>;

/** Finds what names mean across files, for the resolution of one file, and records all that it looked at. */
export class Names {
  readonly keys = new Set<string>();
  readonly #units: Units;
  readonly #evaluator: Evaluation;
  readonly #seen = new Map<Unit, Seen>();

  constructor(units: Units, evaluator: Evaluation) {
    this.#units = units;
    this.#evaluator = evaluator;
  }

  unit(path: string): Unit | undefined {
    this.keys.add(key.name(path));
    return this.#units.get(path);
  }

  contextOf(unit: Unit): Context {
    return this.#about(unit).context;
  }

  def(unit: Unit, index: number): Def {
    return { is: "def", index, context: this.contextOf(unit) };
  }

  filesIn(namespace: string): Member[] {
    this.keys.add(key.namespace(namespace));
    return this.#units.filesIn(namespace);
  }

  packages(name: string): Unit[] {
    return this.qualified(name, MANIFEST).map(({ context }) => context.unit);
  }

  qualified(name: string, family: string, accepts: (place: Place) => boolean = () => true): Def[] {
    this.keys.add(key.everywhere(name));
    return this.#load(
      this.#units.withQualifiedName(name).filter((place) => familyOf(place.language) === family && accepts(place)),
    );
  }

  /** The functions and methods of this name, or none when there are too many to tell apart. */
  callables(name: string, family: string, limit: number): Def[] {
    this.keys.add(key.everywhere(name));
    const places = this.#units.callablesNamed(name, family);
    return places.length > limit ? [] : this.#load(places);
  }

  module(from: Unit, specifier: string): Value[] {
    return once(this.#about(from).modules, specifier, () => {
      const { values, keys } = entryOf(this.#units.modules, `${originOf(from)}\n${specifier}`, () => {
        const apart = new Names(this.#units, this.#evaluator);
        return { values: findModule(apart, from, specifier), keys: apart.keys };
      });
      for (const each of keys) this.keys.add(each);
      return values.length > 0 ? values : [external(specifier)];
    });
  }

  /** A name in a file's own scope: its definitions and imports, then whatever else the language lets it see. */
  inFile(unit: Unit, name: string): Value[] {
    return once(this.#about(unit).scope, name, () => {
      const visibility = unit.language?.visibility;
      const own = this.#ownNames(unit, name);
      const isShared = visibility === "folder" || visibility === "global";
      // A definition may have twins in other files: one per platform, or a prototype's body.
      if (
        own.length > 0 &&
        !(isShared && own.every((each) => isDef(each) && (visibility === "folder" || definitionOf(each).bodiless)))
      )
        return own;
      const found = firstOf(
        [() => this.#visible(unit, name), () => own, () => this.#throughAll(unit, unit.facts.opened, name)],
        (find) => find(),
      );
      if (found.length > 0 || !visibility) return found;
      if (unit.traits.template) {
        const indexes = unit.facts.definitions.flatMap((each, i) => (each.hidden && each.name === name ? i : []));
        if (indexes.length > 0) return indexes.map((index) => this.def(unit, index));
      }
      if (visibility === "namespace") return [{ is: "namespace", name, family: unit.family }];
      return unit.traits.fileModules ? this.module(unit, name) : [external("", [name])];
    });
  }

  inModule(module: Extract<Value, { is: "module" }>, name: string): Value[] {
    const { unit } = module;
    if (!unit) return findSubmodule(this, module, name);
    const found = once(this.#about(unit).exports, name, () => {
      this.keys.add(key.name(unit.path, name));
      const context = this.contextOf(unit);
      if (unit.exported.has(name)) return this.#evaluator.evaluate(unit.exported.get(name) ?? null, context);
      const isScript = unit.traits.commonJs;
      const own = isScript
        ? this.#topLevel(unit, name).filter((each) => !definitionOf(each).private)
        : this.#ownNames(unit, name);
      const named = own.length > 0 ? own : this.#throughAll(unit, unit.facts.reexported, name);
      return named.length === 0 && isScript ? this.#inDefaultExport(module, name) : named;
    });
    return found.length > 0 ? found : findSubmodule(this, module, name);
  }

  /** A dotted name in an import may be a type, whose members are then meant. In PHP a namespace can have a type's name. */
  namespace(name: string, from: Unit): Value[] {
    const whole: Value = { is: "namespace", name, family: from.family };
    if (from.traits.capitalNamespaces || !/(?:^|\.)[A-Z]\w*$/.test(name)) return [whole];
    const at = name.lastIndexOf(".");
    return this.#evaluator.members.get(this.namespace(name.slice(0, Math.max(0, at)), from), name.slice(at + 1));
  }

  inNamespace(namespace: string, family: string, name: string): Def[] {
    const found = this.qualified(name, family, (place) => place.namespace === namespace);
    return found.filter(
      (each) => definitionOf(each).parent === 0 && !definitionOf(each).hidden && !definitionOf(each).private,
    );
  }

  /** CommonJS: `module.exports = { … }`. */
  #inDefaultExport(module: Extract<Value, { is: "module" }>, name: string): Value[] {
    return name === "default" ? [] : this.#evaluator.members.get(this.inModule(module, "default"), name);
  }

  #topLevel(unit: Unit, name: string): Def[] {
    this.keys.add(key.name(unit.path, name));
    return unit.childrenNamed(0, name).map((index) => this.def(unit, index));
  }

  #ownNames(unit: Unit, name: string): Value[] {
    return [
      ...this.#topLevel(unit, name),
      ...this.#evaluator.evaluate(unit.imported.get(name) ?? null, this.contextOf(unit)),
    ];
  }

  #visible({ language, family, facts: { namespace } }: Unit, name: string): Def[] {
    if (language?.visibility === "global") return this.inNamespace("", family, name);
    if (language?.visibility === "folder") return this.inNamespace(namespace, family, name);
    if (language?.visibility !== "namespace") return [];
    const parts = namespace.split(".");
    // C# sees the namespaces around its own; Java does not, and then has no use for a match there.
    return firstOf([...parts.map((_, i) => parts.slice(0, parts.length - i).join(".")), ""], (each) =>
      this.inNamespace(each, family, name),
    );
  }

  #throughAll(unit: Unit, sources: readonly Expr[], name: string): Value[] {
    const { members } = this.#evaluator;
    return firstOf(sources, (source) =>
      members
        .get(this.#evaluator.evaluate(source, this.contextOf(unit)), name)
        .filter(({ is }) => is !== "external" && is !== "namespace"),
    );
  }

  #load(places: Place[]): Def[] {
    return gather(places, ({ path, ordinal }) => {
      const unit = this.#units.get(path);
      return unit ? [this.def(unit, ordinal)] : [];
    });
  }

  #about(unit: Unit): Seen {
    return entryOf(this.#seen, unit, () => {
      this.keys.add(key.name(unit.path));
      return { context: { unit, known: new Map() }, modules: new Map(), scope: new Map(), exports: new Map() };
    });
  }
}
