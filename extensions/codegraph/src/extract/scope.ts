import type { Expr } from "./facts.ts";

export interface Binding {
  expr: Expr;
  /** It has a declared type, which an assignment does not change. */
  typed?: boolean;
  isConstant?: boolean;
  /** The syntax around the last assignment, to tell one in a branch from one that replaces it. */
  block?: unknown;
}

export interface Scope {
  parent?: Scope;
  names: Map<string, Binding>;
  /** Types have their own names, so that a variable cannot hide one. */
  types?: Map<string, Expr>;
  /** The class or module whose members are in reach here without a receiver. */
  container?: number;
  isFunction?: boolean;
}

export function findBinding(from: Scope | undefined, name: string): Binding | undefined {
  for (let scope = from; scope; scope = scope.parent) {
    const binding = scope.names.get(name);
    if (binding) return binding;
  }
  return undefined;
}

/** What a name means in a scope. `undefined` when only the file's own scope can say. */
export function meaningOf(from: Scope | undefined, name: string, asType: boolean): Expr | undefined {
  for (let scope = from; scope; scope = scope.parent) {
    const type = asType ? scope.types?.get(name) : undefined;
    if (type) return type;
    const binding = scope.names.get(name);
    if (
      binding &&
      !(asType && binding.expr?.[0] !== "get" && binding.expr?.[0] !== "module" && binding.expr?.[0] !== "def")
    )
      return binding.expr;
    // Rust's `T::new()`.
    const generic = scope.types?.get(name);
    if (generic) return generic;
    if (scope.container !== undefined) {
      const outer = meaningOf(scope.parent, name, asType);
      if (outer?.[0] === "generic") return outer;
      return ["own", scope.container, name, outer === undefined ? ["id", name] : outer];
    }
  }
  return undefined;
}
