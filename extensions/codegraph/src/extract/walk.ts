import type { Conditional, Language } from "../languages/language.ts";
import type { Syntax } from "../parse/tree.ts";
import {
  type Arguments,
  type Basis,
  type Definition,
  type EdgeKind,
  type Expr,
  emptyFacts,
  type Facts,
  FUNCTION_KINDS,
  lastName,
  pathFrom,
  type Reference,
} from "./facts.ts";
import { findBinding, meaningOf, type Scope } from "./scope.ts";
import { select } from "./selector.ts";
import type { Lookout } from "./sightings.ts";
import { parseType } from "./type-text.ts";

/** Where in the program the walk is. */
export interface Place {
  scope: Scope;
  /** The innermost definition. */
  definition: number;
  /** The innermost type, and what `self` means. */
  type?: number;
  self?: Expr;
  /** Collects what the innermost function returns. Absent outside any function. */
  results?: Expr[];
}

export interface Span {
  node: Syntax;
  nameAt: number;
  /** Where its signature ends, and where it does. */
  headEnd: number;
  end: number;
}

const UNSHARED = new Set(["id", "def", "shared", "self", "generic"]);

function holdsAny(node: Syntax, inner: readonly (Syntax | undefined)[]): boolean {
  for (const each of inner) if (each && each.start >= node.start && each.end <= node.end) return true;
  return false;
}

/** The state of reading one file. */
export class Walk {
  readonly language: Language;
  readonly source: string;
  readonly facts: Facts;
  readonly spans: Span[];
  readonly references: Reference[] = [];
  /** The modules that the file imports, as written. */
  readonly modules: string[] = [];
  /** Fields that methods assign, by type. They become definitions unless the type declares them. */
  readonly assignedFields = new Map<number, Map<string, { node: Syntax; values: Expr[] }>>();
  place: Place = { scope: { names: new Map() }, definition: 0 };
  /** Set by the caller, since the visitors and this class would otherwise import each other. */
  visit!: (node: Syntax) => Expr;
  lookout?: Lookout;
  readonly #lineStarts = [0];
  readonly #unbound: [Expr & unknown[], Scope, boolean][] = [];
  readonly #mentioned = new Set<string>();

  constructor(language: Language, path: string, source: string, root: Syntax) {
    this.language = language;
    this.source = source;
    this.facts = emptyFacts(language.id, path);
    this.spans = [{ node: root, nameAt: 0, headEnd: 0, end: source.length }];
    for (let at = source.indexOf("\n"); at !== -1; at = source.indexOf("\n", at + 1)) this.#lineStarts.push(at + 1);
  }

  get current(): Definition {
    return this.facts.definitions[this.place.definition] as Definition;
  }

  text(node: Syntax): string {
    return this.source.slice(node.start, node.end);
  }

  lineAt(offset: number): number {
    let [low, high] = [0, this.#lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.#lineStarts[middle] as number) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  fits(node: Syntax, { when, unless }: Conditional): boolean {
    if (unless && select(node, unless)) return false;
    if (!when) return true;
    const found = select(node, when[0]);
    return (
      found !== undefined &&
      (when[1]?.test(this.source.slice(found.start, Math.min(found.end, found.start + 300))) ?? true)
    );
  }

  /** Runs `work` in a new scope. */
  within<T>(changes: Partial<Omit<Place, "scope">>, work: () => T, container?: number): T {
    const outer = this.place;
    const { definition, type, self, results } = outer;
    const scope = { parent: outer.scope, names: new Map(), types: undefined, container, isFunction: false };
    // Objects of one shape keep the walk fast.
    this.place = Object.assign({ scope, definition, type, self, results }, changes);
    const result = work();
    this.place = outer;
    return result;
  }

  /** Visits the children that a rule has not dealt with, and returns the value of the last. */
  visitRest(node: Syntax, done: readonly (Syntax | undefined)[] = []): Expr {
    let last: Expr = null;
    if (done === node.children) return last;
    const many = done.length > 16 ? new Set(done) : undefined;
    for (const child of node.children) {
      if (many ? many.has(child) : done.includes(child)) continue;
      if (child.type === "comment" || child.type === "line_comment") continue;
      last = holdsAny(child, done) ? this.visitRest(child, done) : this.visit(child);
    }
    return last;
  }

  /** Keeps an expression once, however often it is used. */
  share(expr: Expr): Expr {
    return expr === null || UNSHARED.has(expr[0]) ? expr : ["shared", this.facts.shared.push(expr) - 1];
  }

  lookUp(name: string, asType = false): Expr {
    const { language, place } = this;
    if (language.self?.includes(name) && place.self !== undefined) return place.self;
    if (language.super?.includes(name) && place.type !== undefined) return ["super", place.type];
    const meaning = meaningOf(place.scope, name, asType);
    if (meaning !== undefined) return meaning;
    const expr: Expr = ["id", name];
    if (place.results) this.#unbound.push([expr, place.scope, asType]);
    return expr;
  }

  /** A closure may use a local that is declared after it, so unbound names get a second look at the end. */
  bindLateNames(): void {
    for (const [expr, scope, asType] of this.#unbound) {
      const name = expr[1] as string;
      let own: Scope | undefined = scope;
      while (own && !own.isFunction) own = own.parent;
      // In the same function only a definition is in force before its line.
      const meaning = meaningOf(findBinding(scope, name)?.expr?.[0] === "def" ? scope : own?.parent, name, asType);
      if (meaning !== undefined) expr.splice(0, 2, ...(meaning ?? ["or", []]));
    }
  }

  typeOf(node: Syntax | undefined, text?: string): Expr {
    if (!node) return null;
    return parseType(text ?? this.text(node), ([head = "", ...rest], args) => {
      const start: Expr = head === "" ? ["namespace", ""] : this.lookUp(head, true);
      if (rest.length === 0 && (start?.[0] === "generic" || start?.[0] === "self" || start?.[0] === "super"))
        return start;
      const name = pathFrom(start, rest);
      if (head === this.lookout?.name || rest.includes(this.lookout?.name as string))
        this.lookout?.notePath(node, name, "value");
      this.mention(node, name, [head, ...rest].join("."));
      return ["type", name, args];
    });
  }

  refer(kind: EdgeKind, node: Syntax, target: Expr, args?: Arguments, basis?: Basis): void {
    const reference: Reference = [this.place.definition, kind, this.lineAt(node.start), target];
    if (args !== undefined) reference.push(args);
    if ((args !== undefined || basis) && this.lookout && this.#isSought(target))
      this.lookout.note(node, { role: args === undefined ? "value" : "call", target, args: args ?? 0 });
    if (basis) reference[5] = basis;
    if (target) this.references.push(reference);
  }

  /** Tells the lookout, if there is one, what a name or a member stands for. */
  sight(node: Syntax, target: Expr): void {
    if (!this.lookout || this.text(node).replace(/^[$@:]/, "") !== this.lookout.name) return;
    this.lookout.note(node, { role: this.#isSought(target) ? "value" : "local", target });
  }

  /** A local stands for its value, which has some other name or none. */
  #isSought(target: Expr): boolean {
    if (target?.[0] === "or") return target[1].some((each) => this.#isSought(each));
    const inner = target?.[0] === "shared" ? (this.facts.shared[target[1]] ?? null) : target;
    const name = inner?.[0] === "def" ? this.facts.definitions[inner[1]]?.name : lastName(inner);
    return name?.replace(/^[$@]/, "") === this.lookout?.name;
  }

  /** Records that the current definition uses a name, once. */
  mention(node: Syntax, target: Expr, spelling: string): void {
    const key = `${this.place.definition} ${spelling}`;
    if (this.#mentioned.has(key)) return;
    this.#mentioned.add(key);
    this.refer("references", node, target);
  }

  define(
    definition: Omit<Definition, "qualified" | "parent">,
    span: Span,
    ownerName?: string,
    parent = this.place.definition,
  ): number {
    const container = this.facts.definitions[parent] as Definition;
    const qualified = [parent > 0 && container.qualified, ownerName, definition.name].filter(Boolean).join(".");
    const index = this.facts.definitions.push({ ...definition, qualified, parent }) - 1;
    this.spans.push(span);
    if (definition.name === this.lookout?.name) {
      // `nameAt` is the first or the last character of the name.
      const start = this.source.lastIndexOf(definition.name, span.nameAt + 1);
      this.lookout.note({ start, end: start + 1 }, { role: "definition", target: ["def", index] });
    }
    const isLocal =
      this.place.results !== undefined &&
      (parent === 0 ||
        FUNCTION_KINDS.has(container.kind) ||
        container.kind === "variable" ||
        container.kind === "field");
    if (isLocal && !definition.hidden && !ownerName) {
      // Rust defines a function once for each configuration.
      const earlier = this.language.traits?.fileModules ? this.place.scope.names.get(definition.name)?.expr : null;
      const expr: Expr = earlier?.[0] === "def" ? ["or", [earlier, ["def", index]]] : ["def", index];
      this.place.scope.names.set(definition.name, { expr });
    }
    if (isLocal && parent === 0) (this.facts.definitions[index] as Definition).hidden = true;
    return index;
  }
}
