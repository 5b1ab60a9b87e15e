import type { Syntax } from "../parse/tree.ts";
import { type Expr, pathFrom } from "./facts.ts";
import { select, selectAll } from "./selector.ts";
import type { Walk } from "./walk.ts";

type Bind = (name: string, value: Expr, node: Syntax) => void;

const NAME = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;
const BY_POSITION =
  /^(?:expression_list|pattern_list|(?:tuple|array|list)_pattern|left_assignment_list|structured_binding_declarator|multi_variable_declaration)$/;

/** Each part's position, by the commas before it, since `_` and a gap have no node. Absent where there is no comma. */
function positionsOf(walk: Walk, pattern: Syntax, parts: readonly Syntax[]): number[] | undefined {
  let [commas, from] = [0, pattern.start];
  const upTo = (start: number, end: number): number => {
    for (; from < start; from++) if (walk.source[from] === ",") commas++;
    from = end;
    return commas;
  };
  const positions = parts.map(({ start, end }) => upTo(start, end));
  return upTo(pattern.end, 0) > 0 ? positions : undefined;
}

/** Rust's `Some(x)` unwraps the value, while `Shape::Circle(x)` and `Point { x }` say themselves what they hold. */
function eachInVariant(walk: Walk, pattern: Syntax, value: Expr, bind: Bind): void {
  const [type, ...parts] = selectAll(pattern, "*");
  const [head = "", ...rest] = type ? walk.text(type).split("::") : [];
  const payload: Expr = /^(?:Some|Ok)$/.test(head)
    ? value && ["unwrap", value]
    : pathFrom(walk.lookUp(head, true), rest);
  const positions = positionsOf(walk, pattern, parts);
  for (const [i, part] of parts.entries()) {
    const field = part.type === "field_pattern" ? select(part, "name") : undefined;
    if (field) eachName(walk, select(part, "pattern") ?? field, ["get", payload, walk.text(field)], bind);
    else eachName(walk, part, payload && positions ? ["nth", payload, positions[i] ?? 0] : payload, bind);
  }
}

/** Calls `bind` for each name in a pattern, with the part of `value` that it takes. */
export function eachName(walk: Walk, pattern: Syntax, value: Expr, bind: Bind): void {
  if (pattern.type.endsWith("struct_pattern")) {
    eachInVariant(walk, pattern, value, bind);
    return;
  }
  const text = pattern.end - pattern.start < 200 ? walk.text(pattern) : "";
  if (NAME.test(text)) {
    walk.sight(pattern, pattern.type.startsWith("shorthand") ? (value ?? ["get", null, text]) : null);
    bind(text, value, pattern);
    return;
  }
  const parts = selectAll(pattern, "*");
  const positions = BY_POSITION.test(pattern.type) ? positionsOf(walk, pattern, parts) : undefined;
  const whole = parts.length > 1 && value?.[0] !== "module" ? walk.share(value) : value;
  for (const [i, part] of parts.entries()) {
    if (pattern.type === "object_pattern") {
      const key = select(part, "key|left|.") as Syntax;
      walk.sight(key, ["get", whole, walk.text(key)]);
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
        whole && (positions || pattern.type === "array_pattern") ? ["nth", whole, positions?.[i] ?? 0] : whole,
        bind,
      );
    } else if (part.field !== "type" && part.field !== "right" && part.type !== "mutable_specifier") {
      eachName(
        walk,
        part,
        parts.length === 1 || part.field || /^(?:ref|mut|reference)_pattern$/.test(pattern.type) ? whole : null,
        bind,
      );
    }
  }
}

export function bindPattern(walk: Walk, pattern: Syntax, value: Expr, typed: boolean, isConstant?: boolean): void {
  eachName(walk, pattern, value, (name, part) =>
    walk.place.scope.names.set(name, { expr: walk.share(part), typed, isConstant }),
  );
}
