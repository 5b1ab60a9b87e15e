import type { Conditional, Language, Rules, ValueRule } from "../languages/language.ts";
import type { Syntax } from "../parse/tree.ts";
import { type CallReaders, spelled, visitCall, visitElement } from "./calls.ts";
import { addBases, readFunction, visitDefinition } from "./definitions.ts";
import { anyOf, type Expr } from "./facts.ts";
import { visitImport } from "./imports.ts";
import { isLiteral, literalType, operationType } from "./literals.ts";
import { visitMacro } from "./macros.ts";
import { isComment, select, selectAll } from "./selector.ts";
import { visitVariable } from "./variables.ts";
import type { Walk } from "./walk.ts";

/** An identifier in one of these fields is a label, and uses nothing. */
const LABELS = new Set(["name", "key", "label", "field", "attribute", "property"]);
const MAX_LISTED = 3;

const ROLES = ["imports", "mixins", "definitions", "variables", "values", "lambdas", "calls", "members"] as const;
const FLAGS = ["identifier", "path", "block", "returns", "opaque", "macro", "literal", "isPlain"] as const;
type Role = (typeof ROLES)[number];
type RuleOf<Name extends Role> = NonNullable<Language[Name]> extends Rules<infer Rule> ? Rule : never;

/** Everything that a language says about one node type. */
type Plan = { [Name in Role]?: RuleOf<Name>[] } & Partial<Record<(typeof FLAGS)[number], boolean>>;

/** Every plan has every key, since objects of one shape are faster to read. */
const NO_PLAN: Plan = Object.fromEntries([...ROLES, ...FLAGS].map((key) => [key, undefined]));
const plansByLanguage = new Map<Language, Map<string, Plan>>();

function plansOf(language: Language): Map<string, Plan> {
  const known = plansByLanguage.get(language);
  if (known) return known;
  const plans = new Map<string, Plan>();
  const add = (types: string | undefined, part: Plan): void => {
    for (const type of types?.split(" ") ?? []) plans.set(type, { ...NO_PLAN, ...plans.get(type), ...part });
  };
  for (const role of ROLES)
    for (const [types, rules] of Object.entries(language[role] ?? {})) add(types, { [role]: [rules].flat() });
  add(language.identifiers ?? "identifier", { identifier: true });
  add(language.paths, { path: true });
  add(language.blocks, { block: true });
  add(language.returns, { returns: true });
  add(language.opaque, { opaque: true });
  add(language.macros, { macro: true });
  plansByLanguage.set(language, plans);
  return plans;
}

/** An object literal: its methods are definitions, and `this` inside them is the object. */
function visitObject(walk: Walk, entries: readonly Syntax[]): Expr {
  const fields: [string, Expr][] = [];
  const spread: Expr[] = [];
  const shape = walk.share([
    "or",
    [
      ["shape", fields],
      ["or", spread],
    ],
  ]);
  for (const entry of entries) {
    const isMethod = entry.type === "method_definition" || select(entry, "value")?.type === "function_expression";
    const value = isMethod ? walk.within({ self: shape, type: undefined }, () => walk.visit(entry)) : walk.visit(entry);
    const key = select(entry, "key|name|.") as Syntax;
    if (value && entry.type === "spread_element") spread.push(value);
    else if (value && value[0] !== "builtin") fields.push([walk.text(key).replace(/["']/g, ""), value]);
  }
  return shape;
}

/** `export default memo(Basket)` is imported and used as `Basket` itself. */
function visitDefaultExport(walk: Walk, node: Syntax): Expr {
  let inner: Syntax | undefined = node;
  while (inner?.type === "call_expression") inner = select(inner, "arguments #0");
  const wrapped = inner !== node && inner?.type === "identifier" ? walk.lookUp(walk.text(inner)) : null;
  walk.facts.exported.push(["default", anyOf([walk.share(walk.visit(node)), wrapped])]);
  return null;
}

function visitValue(walk: Walk, node: Syntax, rule: ValueRule): Expr {
  const parts = selectAll(node, rule.of);
  if (rule.is === "default-export") return visitDefaultExport(walk, parts[0] as Syntax);
  if (rule.is === "operation") {
    const operands = parts.filter(({ field }) => field !== "operator").map(walk.visit);
    return operationType(walk.text(select(node, "operator") ?? { ...node, end: node.start }), operands);
  }
  if (rule.is === "type" && parts[0] === node) {
    // `new Item[count]` is an array of its type.
    walk.visitRest(node);
    return ["builtin", "list", [walk.typeOf(select(node, "type"))]];
  }
  if (rule.is === "object") return visitObject(walk, parts);
  const values = rule.is === "type" ? [walk.typeOf(parts[0])] : parts.map(walk.visit);
  walk.visitRest(node, parts.length === node.children.length ? node.children : parts);
  const [first = null] = values;
  if (rule.is === "index" || rule.is === "unwrap") return first && [rule.is, first];
  if (rule.is === "list") return ["builtin", "list", [anyOf(values.slice(0, MAX_LISTED))]];
  if (rule.is === "positions") return ["builtin", "tuple", values];
  if (rule.is === "tuple") return values.length === 1 ? first : ["builtin", "tuple", values.slice(0, 8)];
  // A condition is not one of the results.
  return anyOf(values.filter((_, i) => parts[i]?.field !== "condition"));
}

/** Makes the function that reads a node by its language's rules, and returns what the node stands for. */
export function createVisitor(walk: Walk): (node: Syntax) => Expr {
  const plans = plansOf(walk.language);
  function fitting<Rule extends Conditional>(node: Syntax, rules: Rule[] | undefined): Rule | undefined {
    if (rules) for (const rule of rules) if (walk.fits(node, rule)) return rule;
    return undefined;
  }

  function planOf(node: Syntax): Plan {
    const known = plans.get(node.type);
    if (known) return known;
    const plan = { ...NO_PLAN, isPlain: true, opaque: isComment(node), literal: isLiteral(node.type) };
    plans.set(node.type, plan);
    return plan;
  }

  const readers: CallReaders = {
    lambdaRule: (node) => fitting(node, plans.get(node.type)?.lambdas),
    target(node) {
      const found = targetOf(node);
      if (found && walk.lookout) walk.sight(found.at, found.expr);
      return found;
    },
  };

  function targetOf(node: Syntax): { expr: Expr; at: Syntax } | undefined {
    const plan = plans.get(node.type);
    if (plan?.identifier) {
      const name = walk.text(node);
      return { expr: name.startsWith("@") ? ["get", walk.place.self ?? null, name] : walk.lookUp(name), at: node };
    }
    const rule = fitting(node, plan?.members);
    const [object, name] = [select(node, rule?.object), select(node, rule?.name)];
    if (!object || !name) return undefined;
    const owner =
      // A local cannot hide the module of `ast::visit`.
      (node.type === "scoped_identifier" && object.type === "identifier" ? spelled(walk, object, true) : undefined) ??
      readers.target(object)?.expr ??
      (object.type.startsWith("generic_") ? spelled(walk, object) : undefined) ??
      visit(object);
    // Java's `Outer.this`, and C++'s `item->Base::draw`.
    if (name.type === "this") return { expr: ["type", owner, []], at: name };
    if (name.type === "qualified_identifier") return { expr: spelled(walk, name) ?? null, at: name };
    const written = walk.text(name);
    return {
      expr: ["get", owner, name.children.length > 0 ? written.replace(/^\$|^template |(?:::)?<.*/gs, "") : written],
      at: name,
    };
  }

  function visitName(node: Syntax): Expr {
    const target = readers.target(node);
    if (!target) return walk.visitRest(node);
    const { expr } = target;
    const head = expr?.[0] === "get" ? expr[1]?.[0] : expr?.[0];
    if (walk.language.bareCalls && node.type === "identifier" && (expr?.[0] === "own" || expr?.[0] === "id")) {
      walk.refer("calls", node, expr, 0);
      return ["call", expr, []];
    }
    if (head === "id" || head === "own" || head === "def") walk.mention(target.at, expr, walk.text(node));
    return expr;
  }

  function visitPath(node: Syntax): Expr {
    const path = spelled(walk, node);
    if (!path) return walk.visitRest(node);
    walk.mention(node, path, walk.text(node));
    return path;
  }

  function visitByRule(node: Syntax, plan: Plan): Expr {
    if (plan.identifier) return LABELS.has(node.field ?? "") ? null : visitName(node);
    if (plan.path) return visitPath(node);
    if (plan.macro) return visitMacro(walk, node);
    const imports = fitting(node, plan.imports);
    if (imports) return visitImport(walk, node, imports);
    const mixin = walk.place.type === walk.place.definition ? fitting(node, plan.mixins) : undefined;
    if (mixin) addBases(walk, selectAll(node, mixin.bases), walk.place.definition);
    const definition = fitting(node, plan.definitions);
    if (definition) return visitDefinition(walk, node, definition);
    const variable = fitting(node, plan.variables);
    if (variable) return visitVariable(walk, node, variable, readers.lambdaRule);
    if (mixin) return null;
    const value = fitting(node, plan.values);
    if (value) return visitValue(walk, node, value);
    const lambda = fitting(node, plan.lambdas);
    if (lambda) {
      const { params = [], type = null } = readFunction(walk, node, lambda, {});
      return ["fn", params, type];
    }
    const call = fitting(node, plan.calls);
    if (call)
      return node.type.startsWith("jsx") ? visitElement(walk, node, readers) : visitCall(walk, node, call, readers);
    if (plan.members) return visitName(node);
    const last = walk.visitRest(node);
    if (plan.returns) walk.place.results?.push(last);
    return plan.block ? last : null;
  }

  function visit(node: Syntax): Expr {
    const plan = planOf(node);
    if (plan.opaque) return null;
    if (!plan.isPlain) return plan.block ? walk.within({}, () => visitByRule(node, plan)) : visitByRule(node, plan);
    let last: Expr = null;
    for (const child of node.children) last = visit(child);
    if (!plan.literal) return node.children.length === 1 ? last : null;
    if (walk.language.traits?.overloads) return literalType(walk.text(node), walk.language.traits);
    return node.type.startsWith("null") ? null : ["builtin", "other", []];
  }

  return visit;
}
