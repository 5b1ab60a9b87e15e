import { gather } from "../collections.ts";
import { type Definition, type Expr, TYPE_KINDS } from "../extract/facts.ts";
import type { Traits } from "../languages/traits.ts";
import { builtin, entriesOf, externalResult, isFunctionType, isMap, itemsOf, TRANSPARENT } from "./builtins.ts";
import { Members } from "./members.ts";
import { Names } from "./names.ts";
import type { Unit } from "./unit.ts";
import type { Units } from "./units.ts";
import {
  type Builtin,
  type Context,
  type Def,
  definitionOf,
  external,
  type Instance,
  isDef,
  isForeign,
  type Lazy,
  lazy,
  once,
  type Value,
} from "./values.ts";

const MAX_DEPTH = 120;
/** Steps for one reference. Types can recurse without end, and a miss is better than a stall. */
const MAX_STEPS = 3000;
const MAX_UNION = 32;
const HOLDS_VALUE = new Set(["variable", "field", "property"]);

export function takes({ params, required = 0, variadic, receiver, owner }: Definition, argCount: number): boolean {
  // In C#, an extension method's first argument may stand before the dot.
  const fewest = receiver !== undefined && !owner ? required - 1 : required;
  return !params || (argCount >= fewest && (variadic === true || argCount <= params.length));
}

/** Works out what expressions stand for. One serves one file, so that a result never depends on the order of files. */
export class Evaluator {
  readonly names: Names;
  readonly members: Members = new Members(this);
  /** The file that is being resolved. */
  readonly from: Unit;
  readonly #reading = new Set<Definition>();
  #depth = 0;
  #steps = 0;

  constructor(units: Units, from: Unit) {
    this.from = from;
    this.names = new Names(units, this);
  }

  /** Starts on the next reference, with a fresh allowance of steps. */
  begin(): void {
    this.#steps = 0;
  }

  evaluate(expr: Expr, context: Context): Value[] {
    if (expr === null || this.#depth > MAX_DEPTH || ++this.#steps > MAX_STEPS) return [];
    this.#depth++;
    const values = this.#evaluate(expr, context);
    this.#depth--;
    return values.length > MAX_UNION ? values.slice(0, MAX_UNION) : values;
  }

  /** Replaces each variable by what it holds. */
  read(values: readonly Value[]): Value[] {
    return gather(values, (value) =>
      isDef(value) && HOLDS_VALUE.has(definitionOf(value).kind) ? this.typeOf(value) : [value],
    );
  }

  /** What a variable holds, a function returns, or an alias stands for. */
  typeOf(def: Def, context = def.context): Value[] {
    const definition = definitionOf(def);
    if (this.#reading.has(definition)) return [];
    this.#reading.add(definition);
    const values = this.read(this.evaluate(definition.type ?? null, context));
    this.#reading.delete(definition);
    return values;
  }

  #later(expr: Expr, context: Context): Lazy {
    return lazy(() => this.read(this.evaluate(expr, context)));
  }

  #evaluate(expr: NonNullable<Expr>, context: Context): Value[] {
    const { unit } = context;
    switch (expr[0]) {
      case "id":
        return this.names.inFile(unit, expr[1]);
      case "def":
        return [{ is: "def", index: expr[1], context }];
      case "own": {
        const selves = this.#self(context, expr[1]);
        const found = this.members.inScope(selves, expr[2]);
        // A constructor has its class's name, and that name means the class.
        const usable = found.filter((each) => {
          const { kind, name, qualified } = definitionOf(each);
          return kind !== "method" || !`.${qualified}`.endsWith(`.${name}.${name}`);
        });
        if (usable.length > 0) return usable;
        const [self] = found.length > 0 ? selves : [];
        const isOwnName = self?.is === "instance" && definitionOf(self).name === expr[2];
        return isOwnName ? [this.names.def(self.unit, self.index)] : this.evaluate(expr[3], context);
      }
      case "shared":
        return once(context.known, expr[1], () => this.evaluate(unit.facts.shared[expr[1]] ?? null, context));
      case "module":
        return this.names.module(unit, expr[1]);
      case "namespace":
        return this.names.namespace(expr[1], unit);
      case "get":
        return expr[1]?.[0] === "super"
          ? this.#inherited(context, expr[1][1], expr[2])
          : this.members.get(this.evaluate(expr[1], context), expr[2]);
      case "call":
        return this.#call(
          this.evaluate(expr[1], context),
          expr[2].map((arg) => this.#later(arg, context)),
        );
      case "type":
        return this.#instances(
          this.evaluate(expr[1], context),
          expr[2].map((arg) => this.#later(arg, context)),
        );
      case "builtin":
        return [builtin(expr[1], ...expr[2].map((arg) => this.#later(arg, context)))];
      case "self":
        return context.self ? [context.self] : this.#self(context, expr[1]);
      case "super":
        return this.#self(context, expr[1]).flatMap((self) =>
          self.is === "instance" ? this.members.basesOf(self) : [],
        );
      case "generic": {
        const given = context.generics?.get(expr[1])?.() ?? [];
        return given.length > 0 ? given : this.evaluate(expr[2], context);
      }
      case "or":
        return gather(expr[1], (option) => this.evaluate(option, context));
      case "fn":
        return [
          {
            is: "fn",
            params: expr[1].map((param) => this.#later(param, context)),
            result: this.#later(expr[2], context),
          },
        ];
      case "shape":
        return [{ is: "shape", fields: expr[1], context }];
      case "parameter":
        return this.#parameters(this.evaluate(expr[1], context), expr[2]);
      default:
        return this.#part(expr, this.read(this.evaluate(expr[1], context)), unit.traits);
    }
  }

  /** The instance that a type's own code, or code added to it from outside, works on. */
  #self({ unit }: Context, index: number): Value[] {
    const { owner, kind } = unit.facts.definitions[index] as Definition;
    // C++'s `class A::B` is a type of its own.
    return owner && kind !== "class" && kind !== "struct"
      ? this.#instances(this.evaluate(owner, this.names.contextOf(unit)), [])
      : [{ is: "instance", unit, index, args: [] }];
  }

  #inherited(context: Context, type: number, name: string): Value[] {
    return this.#self(context, type).flatMap((self) => {
      const bases = self.is === "instance" ? this.members.lineage(self).slice(1) : [];
      const found = this.members.inLineage(bases, name, self);
      // Then it is a method of a base from outside the project, and nothing to guess about.
      return found.length > 0 ? found : this.members.get(bases.filter(isForeign), name);
    });
  }

  #instances(types: readonly Value[], args: Lazy[]): Value[] {
    const declared = types.filter((type) => !isDef(type) || TYPE_KINDS.has(definitionOf(type).kind));
    return gather(declared.length > 0 ? declared : this.read(types), (type): Value[] => {
      if (type.is === "external" || type.is === "namespace") return this.#foreignInstances(type, args);
      if (type.is === "module") return this.#instances(this.members.get([type], "default"), args);
      if (!isDef(type)) return [];
      const { unit } = type.context;
      const { kind, generics = [] } = definitionOf(type);
      if (kind !== "type" || unit.language?.nominalTypes) return [{ is: "instance", unit, index: type.index, args }];
      return this.typeOf(
        type,
        args.length > 0
          ? { unit, generics: new Map(generics.map((name, i) => [name, args[i] ?? (() => [])])), known: new Map() }
          : type.context,
      );
    });
  }

  #foreignInstances(type: Extract<Value, { is: "external" | "namespace" }>, args: Lazy[]): Value[] {
    const name = (type.is === "external" ? (type.path.at(-1) ?? type.module) : type.name.split(".").at(-1)) ?? "";
    if (name === "Union") return args.flatMap((arg) => arg());
    if (
      TRANSPARENT.has(name) &&
      !(name === "Optional" && this.from.traits.boxedOptional) &&
      (args.length > 0 || type.is === "external")
    )
      return args[0]?.() ?? [];
    return [args.length > 0 ? builtin(name, ...args) : type];
  }

  /** Of overloads, the declared signatures that fit. */
  #overloads(values: readonly Value[], argCount: number): Value[] {
    const functions = values.filter(isDef).filter((each) => definitionOf(each).params);
    if (functions.length < 2) return [...values];
    const fitting = functions.filter((each) => takes(definitionOf(each), argCount));
    const signatures = fitting.filter((each) => definitionOf(each).bodiless);
    return signatures.length > 0 ? signatures.slice(0, 4) : fitting.length > 0 ? fitting : functions;
  }

  #call(callees: readonly Value[], args: Lazy[]): Value[] {
    const hasValue = callees.some((callee) => isDef(callee) && !TYPE_KINDS.has(definitionOf(callee).kind));
    const hasMethod =
      callees.length > 1 && callees.some((callee) => isDef(callee) && definitionOf(callee).kind === "method");
    const callable = hasMethod
      ? callees.filter((callee) => !isDef(callee) || definitionOf(callee).kind !== "field")
      : callees;
    return gather(this.#overloads(this.read(callable), args.length), (callee): Value[] => {
      if (callee.is === "fn") return callee.result(args);
      // A Kotlin property, called from Java by its getter.
      if (callee.is === "instance" && this.from.traits.getterCalls) return [callee];
      if (callee.is === "module") return this.#call(this.members.get([callee], "default"), args);
      // Python often swaps its own function for a compiled twin, which says nothing about the result.
      if (callee.is === "external" && hasValue) return [];
      if (callee.is === "external")
        return (
          externalResult(callee, args, (values) => this.#part(["each", null], values, { loopsOverKeys: true })) ?? [
            external(callee.module, callee.path),
          ]
        );
      if (callee.is === "namespace") return [callee];
      // Swift writes a subscript like a call.
      if (callee.is === "builtin" && this.from.traits.subscriptCalls) return itemsOf(callee);
      if (!isDef(callee)) return [];
      const definition = definitionOf(callee);
      if (TYPE_KINDS.has(definition.kind)) return hasValue ? [] : this.#instances([callee], []);
      return definition.params ? this.typeOf(callee, this.#withArguments(callee, args)) : [];
    });
  }

  /** Learns a function's type parameters from the arguments that are of just that type, or return it. */
  #withArguments(callee: Def, args: Lazy[]): Context {
    const { generics, params = [] } = definitionOf(callee);
    const { context } = callee;
    if (!generics?.length) return context;
    const learned = new Map(context.generics);
    for (const name of generics) learned.delete(name);
    const learn = (written: Expr, given: Lazy): void => {
      const param = written?.[0] === "shared" ? context.unit.facts.shared[written[1]] : written;
      if (param?.[0] === "generic" && !learned.has(param[1])) learned.set(param[1], given);
      if (param?.[0] === "fn") learn(param[2], () => this.#call(given(), []));
      if (param?.[0] !== "type" && param?.[0] !== "builtin") return;
      for (const [i, inner] of param[2].entries())
        learn(inner, () => given().flatMap((each) => ("args" in each ? (each.args[i]?.() ?? []) : [])));
    };
    for (const [i, arg] of args.entries()) learn(params[i] ?? null, arg);
    return { ...context, generics: learned, known: new Map() };
  }

  /** The declared type of one parameter of a function or a constructor. */
  #parameters(callees: readonly Value[], position: number): Value[] {
    return this.read(callees).flatMap((callee): Value[] => {
      if (callee.is === "fn") return callee.params[position]?.() ?? [];
      if (callee.is === "builtin") return isFunctionType(callee) ? (callee.args[position]?.() ?? []) : [];
      if (callee.is === "instance" && callee.unit.traits.lambdaInterfaces) {
        // A lambda stands for an interface's one abstract method.
        const [only, other] = callee.unit.facts.definitions.filter(
          (each) => each.parent === callee.index && each.bodiless,
        );
        return only && !other ? this.#parameters(this.members.get([callee], only.name), position) : [];
      }
      if (!isDef(callee)) return [];
      const { kind, params } = definitionOf(callee);
      if (kind === "class")
        return this.#parameters(
          ["constructor", "__init__"].flatMap((name) => this.members.get([callee], name)),
          position,
        );
      return this.read(this.evaluate(params?.[position] ?? null, callee.context));
    });
  }

  #part(
    expr: Extract<Expr, ["index" | "each" | "entry" | "unwrap", Expr] | ["nth", Expr, number]>,
    wholes: readonly Value[],
    traits: Traits,
  ): Value[] {
    const isBuiltin = (value: Value): value is Builtin => value.is === "builtin";
    return gather(wholes, (whole): Value[] => {
      if (expr[0] === "unwrap")
        return isBuiltin(whole) && whole.name !== "list" && !isMap(whole) && whole.name !== "tuple"
          ? itemsOf(whole)
          : [whole];
      if (expr[0] === "nth" && isBuiltin(whole) && /^[tT]uple$/.test(whole.name)) return whole.args[expr[2]]?.() ?? [];
      if (expr[0] === "nth" && traits.commaOk) return expr[2] === 0 || whole.is === "external" ? [whole] : [];
      const collection = whole.is === "instance" ? this.#collectionOf(whole) : whole;
      // Rust's iterators say what they give.
      if (!collection && expr[0] === "each" && traits.extensionBases)
        return this.members
          .of(whole, "Item")
          .filter(isDef)
          .flatMap((item) => this.typeOf(item));
      if (!collection && traits.pointerItems && expr[0] !== "nth") {
        const subscripts = this.members.get([whole], "operator[]").filter(isDef);
        return subscripts.length > 0 ? this.#call(subscripts, [() => []]) : [whole];
      }
      if (collection?.is === "external") return traits.foreignItems && expr[0] !== "entry" ? [collection] : [];
      if (!collection || !isBuiltin(collection)) return [];
      if (expr[0] === "entry" || (expr[0] === "each" && isMap(collection) && !traits.loopsOverKeys))
        return [entriesOf(collection)];
      return expr[0] === "each" && isMap(collection) ? (collection.args[0]?.() ?? []) : itemsOf(collection);
    });
  }

  #collectionOf(instance: Instance): Value | undefined {
    return this.members.lineage(instance).find((base) => base.is === "builtin" && base.args.length > 0);
  }
}
