import type { Syntax } from "../parse/tree.ts";
import type { Expr } from "./facts.ts";
import { select, selectAll } from "./selector.ts";
import type { Walk } from "./walk.ts";

const NAME = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;
const BY_POSITION =
  /^(?:expression_list|pattern_list|(?:tuple|array|list)_pattern|left_assignment_list|multi_variable_declaration)$/;
/** `Some(x)` and `Ok(x)`. */
const UNWRAPS = "tuple_struct_pattern";

/** Calls `bind` for each name in a pattern, with the part of `value` that it takes. */
export function eachName(
  walk: Walk,
  pattern: Syntax,
  value: Expr,
  bind: (name: string, value: Expr, node: Syntax) => void,
): void {
  const text = pattern.end - pattern.start < 200 ? walk.text(pattern) : "";
  const parts = NAME.test(text) ? [] : selectAll(pattern, "*");
  if (NAME.test(text)) bind(text, value, pattern);
  const whole = parts.length > 1 && value?.[0] !== "module" ? walk.share(value) : value;
  for (const [i, part] of parts.entries()) {
    if (pattern.type === "object_pattern") {
      const key = select(part, "key|left|.") as Syntax;
      eachName(
        walk,
        select(part, "value|left|.") as Syntax,
        whole && NAME.test(walk.text(key)) ? ["get", whole, walk.text(key)] : null,
        bind,
      );
    } else if (BY_POSITION.test(pattern.type)) {
      eachName(
        walk,
        part,
        whole && (parts.length > 1 || pattern.type === "array_pattern") ? ["nth", whole, i] : whole,
        bind,
      );
    } else if (part.field !== "type" && part.field !== "right" && part.type !== "mutable_specifier") {
      eachName(
        walk,
        part,
        pattern.type === UNWRAPS ? whole && ["unwrap", whole] : parts.length === 1 || part.field ? whole : null,
        bind,
      );
    }
  }
}

export function bindPattern(walk: Walk, pattern: Syntax, value: Expr, typed: boolean): void {
  eachName(walk, pattern, value, (name, part) => walk.place.scope.names.set(name, { expr: walk.share(part), typed }));
}
