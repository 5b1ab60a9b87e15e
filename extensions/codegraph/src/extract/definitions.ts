import type { DefinitionRule, SignatureRule } from "../languages/language.ts";
import type { Syntax } from "../parse/tree.ts";
import { documentedType } from "./doc-types.ts";
import { anyOf, type Definition, type Expr, FUNCTION_KINDS, pathFrom, TYPE_KINDS } from "./facts.ts";
import { bindPattern } from "./patterns.ts";
import { select, selectAll } from "./selector.ts";
import type { Walk } from "./walk.ts";

const MAX_RESULTS = 4;
const PATH_SEPARATOR = /::|[.:]/;
const BODY = /body|^(?:block|compound_statement|do_block|(?:field_)?declaration_list|statement_block)$/;

export type Signature = Pick<Definition, "params" | "required" | "variadic" | "type" | "generics">;

/** A lambda that is an argument learns its parameters' types from the function that takes it. */
export interface Callsite {
  callee: Expr;
  position: number;
}

function bindGenerics(walk: Walk, node: Syntax, rule: SignatureRule): string[] | undefined {
  const nodes = selectAll(node, rule.generics);
  if (nodes.length === 0) return undefined;
  const types = new Map<string, Expr>();
  walk.place.scope.types = types;
  const where = select(node, ":where_clause,type_parameter_constraints_clause,type_constraints");
  return nodes.flatMap((each) => {
    const name = /^(?:(?:const|in|out|reified|typename|class)\s+)*(\w+)/.exec(walk.text(each))?.[1];
    if (name) {
      const inClause = where && new RegExp(`\\b${name}\\s*:\\s*([\\w:.]+)`).exec(walk.text(where))?.[1];
      const bound = inClause
        ? walk.typeOf(where, inClause)
        : walk.typeOf(select(each, "constraint #0|bounds #0|:type_bound #0|:user_type"));
      types.set(name, ["generic", name, walk.share(bound)]);
    }
    return name ?? [];
  });
}

function declaresField(walk: Walk, param: Syntax): boolean {
  if (param.parent?.parent?.type === "record_declaration") return true;
  return /^(?:@\w+(?:\([^)]*\))?\s+)*(?:public|private|protected|readonly|override|val|var)\s/.test(walk.text(param));
}

function passedAt(callsite: Callsite | undefined, position: number): Expr {
  return callsite?.callee ? ["parameter", ["parameter", callsite.callee, callsite.position], position] : null;
}

function bindParameters(
  walk: Walk,
  nodes: readonly Syntax[],
  callsite: Callsite | undefined,
  self: Expr | undefined,
): Signature {
  const { parameter = { name: "name|." } } = walk.language;
  const signature = { params: [] as Expr[], required: 0, variadic: undefined as boolean | undefined };
  for (const [i, node] of nodes.entries()) {
    const names = selectAll(node, parameter.name);
    const text = walk.text(node);
    if (node.type === "self_parameter" || text === "void" || text === "*" || text === "/") continue;
    const documented =
      walk.language.docTypes && names[0] && documentedType(walk, node.parent?.parent ?? node, walk.text(names[0]));
    const type = walk.share(documented || walk.typeOf(select(node, parameter.type)));
    if (/^this\s*:/.test(text)) {
      walk.place.self = type;
      continue;
    }
    if (i === 0 && self !== undefined && names[0]) {
      bindPattern(walk, names[0], text === "cls" && self?.[0] === "self" ? ["def", self[1]] : self, true);
      continue;
    }
    const fallback = select(node, parameter.value);
    const given = fallback ? walk.visit(fallback) : null;
    // Kotlin, Swift and C# keep these marks outside the parameter's node.
    const isRest =
      /^\*|^[^(]*\.\.\./.test(text) ||
      walk.source.endsWith("vararg ", node.start) ||
      walk.source.endsWith("params ", node.start);
    const hasDefault = fallback !== undefined || walk.source.startsWith(" = ", node.end) || /^[^(<]*=/.test(text);
    for (const name of names.length > 0 ? names : [undefined]) {
      const passed = passedAt(callsite, signature.params.length);
      const bound =
        isRest && !text.startsWith("...") ? (["builtin", "list", [type]] as Expr) : (type ?? passed ?? given);
      if (name) bindPattern(walk, name, bound, type !== null, text.startsWith("const "));
      if (name && walk.place.type !== undefined && declaresField(walk, node)) {
        walk.define(
          { name: walk.text(name).replace("$", ""), kind: "field", type },
          { node, nameAt: name.start, headEnd: node.end, end: node.end },
          undefined,
          walk.place.type,
        );
      }
      signature.params.push(type);
      if (isRest) signature.variadic = true;
      else if (!hasDefault && node.type !== "optional_parameter") signature.required = signature.params.length;
    }
  }
  // C++'s grammar has no node for the `...` that ends a list.
  if (walk.source.startsWith(", ...)", nodes.at(-1)?.end ?? 0)) {
    signature.params.push(null);
    signature.variadic = true;
  }
  return signature;
}

/** A parameter's type as it would be written in any declaration of the function: `Map`, `char*` or `int[]`. */
function writtenType(walk: Walk, param: Syntax): string {
  const typeNode = select(param, walk.language.parameter?.type);
  const name = typeNode && /((?:(?:unsigned|long) )*\w+)\W*$/.exec(walk.text(typeNode).replace(/<.*>/s, ""))?.[1];
  const marks = walk
    .text(param)
    .replace(/<.*>|=.*/gs, "")
    .match(/\*|\[|\.\.\./g);
  return `${name === "void" && !marks ? "" : (name ?? "")}${marks?.map((mark) => (mark === "*" ? mark : "[]")).join("") ?? ""}`;
}

function overloadOf(walk: Walk, node: Syntax, rule: SignatureRule): string {
  const qualifiers = selectAll(node, "declarator **function_declarator :type_qualifier").map((each) => walk.text(each));
  return `(${selectAll(node, rule.params).map((param) => writtenType(walk, param))})${qualifiers.includes("const") ? "const" : ""}`;
}

/** Walks a function or a lambda. `skip` are the nodes that the caller has read. */
export function readFunction(
  walk: Walk,
  node: Syntax,
  rule: SignatureRule,
  options: { definition?: number; callsite?: Callsite; self?: Expr; skip?: (Syntax | undefined)[] },
): Signature {
  const results: Expr[] = [];
  return walk.within({ definition: options.definition ?? walk.place.definition, results }, () => {
    walk.place.scope.isFunction = true;
    const generics = bindGenerics(walk, node, rule);
    const params = selectAll(node, rule.params);
    const signature = bindParameters(walk, params, options.callsite, options.self);
    const typeNode = select(node, rule.type);
    const declared = documentedType(walk, node) ?? walk.typeOf(typeNode);
    const { implicitParameter } = walk.language;
    if (implicitParameter && options.callsite && params.length === 0)
      walk.place.scope.names.set(implicitParameter, { expr: walk.share(passedAt(options.callsite, 0)) });
    const body = select(node, rule.body);
    // Go names its results like parameters.
    if (typeNode?.type === "parameter_list") bindParameters(walk, typeNode.children, undefined, undefined);
    walk.visitRest(node, [...(options.skip ?? []), ...params, ...selectAll(node, rule.generics), typeNode, body]);
    if (body) {
      const isBlock = BODY.test(body.type) || body.type === "arrow_expression_clause";
      const last = isBlock ? walk.visitRest(body) : walk.visit(body);
      if (
        !isBlock ||
        body.type === "arrow_expression_clause" ||
        walk.language.implicitReturn ||
        /^=/.test(walk.source[body.start] ?? "")
      )
        results.push(last);
    }
    return {
      ...signature,
      generics,
      type: typeNode || declared ? declared : anyOf(results.filter(Boolean).slice(0, MAX_RESULTS)),
    };
  });
}

export function addBases(walk: Walk, nodes: readonly Syntax[], index: number): void {
  const definition = walk.facts.definitions[index] as Definition;
  for (const node of nodes) {
    if (/^(?:keyword_argument|access_specifier|type_arguments)$/.test(node.type)) continue;
    // `extends Base<T>` has its type arguments in a node of their own.
    const next = select(node, ">");
    const base = walk.typeOf(next?.type === "type_arguments" ? { ...node, end: next.end } : node);
    definition.bases = [...(definition.bases ?? []), base];
    walk.refer("extends", node, base?.[0] === "type" ? base[1] : null);
  }
}

function readType(walk: Walk, node: Syntax, rule: DefinitionRule, index: number, skip: (Syntax | undefined)[]): void {
  const definition = walk.facts.definitions[index] as Definition;
  const isModule = definition.kind === "module";
  const instance = isModule && !walk.language.implicitSelf ? {} : { type: index, self: ["self", index] as Expr };
  const bases = selectAll(node, rule.bases);
  const params = selectAll(node, rule.params);
  const aliased = select(node, rule.type);
  walk.within({ definition: index, results: undefined, ...instance }, () => {
    if (isModule && walk.language.traits?.fileModules)
      walk.place.scope.names.set("super", { expr: ["module", "self"] });
    definition.generics = bindGenerics(walk, node, rule);
    addBases(walk, aliased && walk.language.nominalTypes ? [aliased] : bases, index);
    if (aliased && !walk.language.nominalTypes) definition.type = walk.typeOf(aliased);
    if (params.length > 0) bindParameters(walk, params, undefined, undefined);
    const rest = (): Expr =>
      walk.visitRest(node, [...skip, ...bases, ...params, aliased, ...selectAll(node, rule.generics)]);
    walk.within({}, rest, isModule || walk.language.implicitSelf ? index : undefined);
  });

  const declared = new Set(
    walk.facts.definitions.slice(index).flatMap((each) => (each.parent === index ? each.name : [])),
  );
  for (const [name, { node: at, values }] of walk.assignedFields.get(index) ?? []) {
    const type = anyOf(values.filter(Boolean).slice(0, MAX_RESULTS));
    const field = declared.has(name)
      ? walk.facts.definitions.findLast((each) => each.parent === index && each.name === name)
      : undefined;
    if (field?.kind === "field" && field.type?.[0] !== "type") field.type = anyOf([field.type ?? null, type]);
    if (!field)
      walk.define(
        { name, kind: "field", type },
        { node: at, nameAt: at.start, headEnd: at.end, end: at.end },
        undefined,
        index,
      );
  }
}

function plainName(text: string): string {
  return text
    .replace(/^["'`]|["'`]$|\.prototype\b/g, "")
    .replace(/(?<!operator.*)(?:<.*>|(?<=\w)\[.*\])|^[*&]+(?:'\w+ )?(?:mut )?/gs, "")
    .trim();
}

/** The type that an extension method is for: Kotlin writes it before the name, and C# as a `this` parameter. */
function receiverOf(walk: Walk, node: Syntax, rule: DefinitionRule, owner: string | undefined): string | undefined {
  const first = select(node, rule.params);
  const name = owner ?? (first && /^this\s+(?:ref |in )?(?:\w+\.)*(\w+)/.exec(walk.text(first))?.[1]);
  const isGeneric = selectAll(node, rule.generics).some((each) =>
    walk
      .text(each)
      .match(/\w+/g)
      ?.includes(name ?? ""),
  );
  return name && (isGeneric || name === "Any" || name === "object") ? "" : name;
}

/** `lambda` is where the parameters and body are, when the name is given by an assignment around it. */
export function visitDefinition(
  walk: Walk,
  node: Syntax,
  rule: DefinitionRule,
  lambda?: { node: Syntax; rule: SignatureRule },
): Expr {
  const nameNode = select(node, rule.name);
  if (!nameNode || nameNode.end - nameNode.start > 200) return walk.visitRest(node);
  const written = plainName(walk.text(nameNode));
  const isWhole = rule.kind === "module" || rule.anonymous || written.startsWith("[");
  const path = isWhole
    ? [rule.anonymous ? `new ${written}` : written.replaceAll("::", ".")]
    : written.split(PATH_SEPARATOR).filter(Boolean);
  const name = path.pop() ?? written;
  const ownerNode = select(node, rule.owner);
  if (ownerNode) path.push(plainName(walk.text(ownerNode)).replace(/\?$/, ""));
  const ownerPath = rule.kind === "extension" ? [...path, name] : path;
  const owner =
    ownerPath.length > 0 ? pathFrom(walk.lookUp(ownerPath[0] as string, true), ownerPath.slice(1)) : undefined;

  const inObject = node.parent?.type === "object";
  const isMember = inObject || owner !== undefined || TYPE_KINDS.has(walk.current.kind);
  const kind = rule.kind === "function" && isMember ? "method" : rule.kind;
  const inner = lambda ?? { node, rule };
  const body =
    select(inner.node, inner.rule.body) ??
    (inner.rule.body ? undefined : inner.node.children.find((child) => BODY.test(child.type)));
  const span = {
    node,
    nameAt: nameNode.end - 1,
    headEnd: body?.start ?? node.end,
    end: Math.max(node.end, body?.end ?? 0),
  };
  const bodiless = inner.rule.body !== undefined && !body;
  const definition = {
    name,
    kind,
    owner,
    receiver: walk.language.extensionMethods ? receiverOf(walk, node, rule, path.at(-1)) : undefined,
    bodiless: bodiless || undefined,
    hidden: inObject || kind === "extension" || undefined,
  };
  const index = walk.define(definition, span, kind === "extension" ? undefined : path.join("."));
  if (!FUNCTION_KINDS.has(kind)) {
    readType(walk, node, rule, index, [nameNode]);
    return rule.anonymous ? ["self", index] : ["def", index];
  }

  const decorators = walk.source.slice(
    node.parent?.type === "decorated_definition" ? node.parent.start : node.start,
    node.start,
  );
  const takesSelf = walk.language.selfParameter && isMember && !decorators.includes("@staticmethod");
  const receiver = select(node, rule.receiver);
  const read = (): Signature => {
    if (receiver) bindPattern(walk, receiver, ["self", index], true);
    const skip = [nameNode, ownerNode, receiver];
    return readFunction(walk, inner.node, inner.rule, {
      definition: index,
      self: takesSelf ? walk.place.self : undefined,
      skip,
    });
  };
  // Ruby's `attr_reader :store` reads `@store`.
  if (nameNode === node) {
    const type: Expr = ["get", walk.place.self ?? null, `@${name}`];
    Object.assign(walk.facts.definitions[index] as Definition, { params: [], type, bodiless: true });
    return null;
  }
  if (walk.language.traits?.overloads)
    (walk.facts.definitions[index] as Definition).overload = overloadOf(walk, inner.node, inner.rule);
  const container = walk.language.implicitSelf ? index : undefined;
  Object.assign(
    walk.facts.definitions[index] as Definition,
    owner ? walk.within({ type: index, self: ["self", index] }, read, container) : read(),
  );
  return ["def", index];
}
