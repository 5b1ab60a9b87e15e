import type { SignatureRule, VariableRule } from "../languages/language.ts";
import type { Syntax } from "../parse/tree.ts";
import { visitDefinition } from "./definitions.ts";
import { documentedType } from "./doc-types.ts";
import { anyOf, type Definition, type Expr, TYPE_KINDS } from "./facts.ts";
import { eachName } from "./patterns.ts";
import { findBinding } from "./scope.ts";
import { select, selectAll } from "./selector.ts";
import type { Walk } from "./walk.ts";

const SIMPLE_NAME = /^[\p{L}_$#][\p{L}\p{N}_$-]*$/u;
const OWN_FIELD = /^(?:(?:self|this|cls)\.|\$this->|(?=@))([@#]?[\p{L}\p{N}_$]+)$/u;
const REQUIRE = /^require\(["'][^"']+["']\)(?:\.\w+)?$/;
const EXPORT = /^(?:module\.)?exports(?:\.([\w$]+))?$/;

function assignField(walk: Walk, type: number, name: string, node: Syntax, value: Expr): void {
  const fields = walk.assignedFields.get(type) ?? new Map();
  walk.assignedFields.set(type, fields);
  if (!fields.has(name)) fields.set(name, { node, values: [] });
  fields.get(name).values.push(value);
}

function bindLocal(walk: Walk, node: Syntax, rule: VariableRule, name: string, value: Expr, typed: boolean): void {
  const { scope } = walk.place;
  const block = node.parent?.parent;
  const known =
    rule.assigns || rule.narrows
      ? walk.language.selfParameter
        ? scope.names.get(name)
        : findBinding(scope, name)
      : undefined;
  if (rule.narrows) {
    if (known) scope.names.set(name, { expr: walk.share(anyOf([value, known.expr])), typed: known.typed });
  } else if (!known) {
    if (!rule.assigns || walk.language.assignmentDeclares)
      scope.names.set(name, {
        expr: walk.share(value),
        typed,
        block,
        isConstant: walk.source.startsWith("const ", node.start),
      });
  } else if (!known.typed || typed) {
    // An assignment in another block may not have run, so both values stay possible.
    Object.assign(known, { expr: walk.share(known.block === block ? value : anyOf([value, known.expr])), block });
  }
}

/** Outside a function, each name is a definition, and the calls in its value belong to it. */
function defineVariable(walk: Walk, node: Syntax, nameNode: Syntax, read: () => Expr): void {
  const kind = TYPE_KINDS.has(walk.current.kind) ? "field" : "variable";
  const spanOf = (name: Syntax) => ({ node, nameAt: name.start, headEnd: node.end, end: node.end });
  const name = walk.text(nameNode);
  if (!SIMPLE_NAME.test(name)) {
    eachName(walk, nameNode, read(), (part, type, at) => walk.define({ name: part, kind, type }, spanOf(at)));
    return;
  }
  const index = walk.define(
    { name: kind === "field" ? name.replace(/^\$(?=.)/, walk.language.traits?.bareFields ? "" : "$$") : name, kind },
    spanOf(nameNode),
  );
  (walk.facts.definitions[index] as Definition).type = walk.within({ definition: index }, read);
}

/** `Store a;`, `Store b{1};` and `Store c(path);`, which reads like a prototype. */
function noteConstruction(walk: Walk, name: Syntax, typeNode: Syntax, type: Expr): void {
  const declarator = name.parent as Syntax;
  const list = select(declarator, ":initializer_list,parameter_list");
  if (typeNode.type.endsWith("identifier") && (declarator.type === "declaration" || list))
    walk.refer("calls", typeNode, type, list?.children.length ?? 0);
}

export function visitVariable(
  walk: Walk,
  node: Syntax,
  rule: VariableRule,
  lambdaRule: (node: Syntax) => SignatureRule | undefined,
): Expr {
  if (rule.each) {
    const bound = selectAll(node, rule.each).filter((name) => select(name, ">")?.type === "=");
    for (const name of bound) visitVariable(walk, name, { ...rule, each: undefined }, lambdaRule);
    return walk.visitRest(node, [...bound, ...bound.map((name) => select(name, rule.value))]);
  }
  const names = selectAll(node, rule.name);
  const [first] = names;
  if (!first) return walk.visitRest(node);
  const [typeNode, valueNode] = [select(node, rule.type), select(node, rule.value)];
  const target = first.end - first.start < 200 ? walk.text(first) : "";
  if (target === "__all__" && valueNode)
    walk.lookout?.note(valueNode, { role: "import", target: ["id", walk.lookout.name] });
  const field = walk.place.type === undefined ? undefined : OWN_FIELD.exec(target)?.[1];
  const exported = walk.language.traits?.commonJs ? EXPORT.exec(target) : null;

  const lambdaNode =
    valueNode?.type === "expression_list" && valueNode.children.length === 1 ? valueNode.children[0] : valueNode;
  const lambda = lambdaNode && !rule.over && names.length === 1 ? lambdaRule(lambdaNode) : undefined;
  const isNamed = rule.assigns
    ? !walk.place.results && !exported && /^[\w$.]+$/.test(target)
    : SIMPLE_NAME.test(target);
  if (lambdaNode && lambda && isNamed)
    return visitDefinition(walk, node, { kind: "function", name: rule.name }, { node: lambdaNode, rule: lambda });

  let typed = false;
  const read = (): Expr => {
    const value = valueNode ? walk.visit(valueNode) : null;
    // The fields of an anonymous struct become members of the variable itself.
    const isInline = typeNode !== undefined && /^(?:struct|interface)_type$/.test(typeNode.type) && !walk.place.results;
    if (isInline) walk.visit(typeNode);
    const type: Expr = isInline
      ? ["self", walk.place.definition]
      : (documentedType(walk, node) ?? walk.typeOf(typeNode));
    typed = type !== null;
    if (rule.narrows) return type;
    if (type && first.parent?.type === "array_declarator") return ["builtin", "list", [type]];
    if (walk.language.traits?.declarationConstructs && walk.place.results && type?.[0] === "type" && typeNode)
      noteConstruction(walk, first, typeNode, type[1]);
    return (
      type ?? (value && rule.over ? [rule.over, value] : typeNode && /\bany\b/.test(walk.text(typeNode)) ? null : value)
    );
  };

  const rest = (): Expr => walk.visitRest(node, [...names, typeNode, valueNode]);

  const isTarget = /[.[]|->/.test(target) && !/^[[{(]|,/.test(target) && !first.type.endsWith("struct_pattern");
  let value: Expr = null;
  if (field !== undefined || exported || isTarget || (rule.narrows && !walk.place.results)) {
    value = walk.share(read());
    if (field !== undefined && walk.lookout) walk.visit(first);
    if (field !== undefined && !rule.narrows) assignField(walk, walk.place.type as number, field, node, value);
    else if (exported) walk.facts.exported.push([exported[1] ?? "default", value]);
    else walk.visit(first);
  } else if (walk.place.results || rule.over || (walk.place.scope.parent && walk.place.definition === 0)) {
    value = names.length > 1 ? walk.share(read()) : read();
    for (const [i, name] of names.entries()) {
      const part: Expr = names.length > 1 && !typeNode && value ? ["nth", value, i] : value;
      eachName(walk, name, part, (each, expr) => bindLocal(walk, node, rule, each, expr, typed));
    }
  } else if (walk.place.definition === 0 && valueNode && REQUIRE.test(walk.text(valueNode))) {
    eachName(walk, first, read(), (name, expr) => walk.facts.imported.push([name, expr]));
  } else if (rule.assigns && !walk.language.assignmentDeclares) {
    read();
  } else {
    // The calls in a getter belong to its property.
    const whole = (): Expr => {
      const type = read();
      rest();
      return type;
    };
    for (const [i, name] of names.entries())
      defineVariable(walk, node, name, i === 0 ? whole : () => walk.typeOf(typeNode));
    return null;
  }
  rest();
  return value;
}
