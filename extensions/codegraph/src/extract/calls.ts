import type { CallRule, SignatureRule } from "../languages/language.ts";
import type { Syntax } from "../parse/tree.ts";
import { readFunction } from "./definitions.ts";
import { type Basis, type Expr, pathFrom } from "./facts.ts";
import { registersCallbacks, routeOf } from "./frameworks.ts";
import { findBinding } from "./scope.ts";
import { select, selectAll } from "./selector.ts";
import type { Walk } from "./walk.ts";

/** The arguments that can tell the resolver a type parameter. */
const KEPT_ARGUMENTS = 2;
const DOTTED_NAME = /^(?:::)?[\p{L}_$\\][\p{L}\p{N}_$?!'-]*(?:(?:::|[.:/\\])[\p{L}_$][\p{L}\p{N}_$?!'-]*)*$/u;

export interface CallReaders {
  lambdaRule(node: Syntax): SignatureRule | undefined;
  /** A name or a member, without recording a mention of it, and the node where its last name is. */
  target(node: Syntax): { expr: Expr; at: Syntax } | undefined;
}

/** A callee that the language has no finer rule for, read from its text. */
export function spelled(walk: Walk, node: Syntax, asType = false): Expr | undefined {
  const text = node.end - node.start < 300 ? walk.text(node).replace(/(?:::)?<[^()]*>(?=::|$)/, "") : "";
  if (!DOTTED_NAME.test(text)) return undefined;
  const [head = "", ...rest] = text.split(/::\$?|[.:/\\]/);
  const path = pathFrom(head === "" ? ["namespace", ""] : walk.lookUp(head, asType || text.includes("::")), rest);
  walk.lookout?.notePath(node, path, "value");
  return path;
}

function readCallee(
  walk: Walk,
  node: Syntax,
  receiver: Syntax | undefined,
  { unbound }: CallRule,
  readers: CallReaders,
): { expr: Expr; at: Syntax } {
  const { bareCalls } = walk.language;
  if (node.type === "simple_symbol") {
    const name = walk.text(node).slice(1);
    const expr: Expr = unbound || receiver ? ["get", receiver ? walk.visit(receiver) : null, name] : walk.lookUp(name);
    walk.sight(node, expr);
    return { expr, at: node };
  }
  // Ruby's `super` is the method that this one overrides.
  if (bareCalls && node.type === "super" && walk.place.type !== undefined)
    return { expr: ["get", ["super", walk.place.type], walk.current.name], at: node };
  if (!receiver && walk.language.traits?.methodsApart) return { expr: walk.lookUp(walk.text(node), true), at: node };
  if (!receiver) return readers.target(node) ?? { expr: spelled(walk, node) ?? walk.visit(node), at: node };
  const isPath = !bareCalls || receiver.type === "scope_resolution" || receiver.type === "constant";
  const object = isPath && !walk.text(receiver).endsWith(".this") ? spelled(walk, receiver) : undefined;
  const expr: Expr = ["get", object ?? walk.visit(receiver), walk.text(node).replace(/<.*/s, "")];
  walk.sight(node, expr);
  return { expr, at: node };
}

function readArguments(
  walk: Walk,
  nodes: readonly Syntax[],
  callee: Expr,
  basis: Basis | undefined,
  readers: CallReaders,
): Expr[] {
  return nodes.map((argument, position) => {
    const node = /^(?:value_|keyword_)?argument$|^annotated_lambda$/.test(argument.type)
      ? (select(argument, "value|#-1") ?? argument)
      : argument;
    const lambda = readers.lambdaRule(node);
    if (lambda) {
      const { params = [], type = null } = readFunction(walk, node, lambda, { callsite: { callee, position } });
      return type && ["fn", params, type];
    }
    // Django registers a class as `View.as_view()`.
    const handler =
      basis === "django" && /\.as_view\(/.test(walk.text(node)) ? (select(node, "function object") ?? node) : node;
    const target =
      basis && argument.type === "keyword_argument" && basis === "django" ? undefined : readers.target(handler);
    if (!target) return walk.visit(node);
    if (basis && !walk.language.bareCalls) walk.refer("calls", target.at, target.expr, undefined, basis);
    else if (walk.language.bareCalls) return walk.visit(node);
    else if (target.expr?.[0] !== "shared") walk.mention(target.at, target.expr, walk.text(handler));
    return target.expr;
  });
}

/** Whether a C++ method is called on a constant, judged by the name that its receiver starts with. */
function isConstant(walk: Walk, callee: Syntax): boolean {
  const [name = ""] = /\w+/.exec(walk.source.slice(callee.start, Math.min(callee.end, callee.start + 80))) ?? [];
  const local = findBinding(walk.place.scope, name);
  return local ? local.isConstant === true : walk.current.overload?.endsWith("const") === true;
}

export function visitCall(walk: Walk, node: Syntax, rule: CallRule, readers: CallReaders): Expr {
  const calleeNode = select(node, rule.callee);
  if (!calleeNode) return walk.visitRest(node);
  const receiver = select(node, rule.receiver);
  const listed = selectAll(node, rule.args);
  const argumentNodes = rule.trailing ? [...listed, ...selectAll(node, rule.trailing)] : listed;
  const created = rule.creates ? walk.typeOf(calleeNode) : null;
  const { expr, at } = rule.creates
    ? {
        expr: created?.[0] === "type" ? created[1] : (spelled(walk, calleeNode) ?? null),
        at: calleeNode.start < node.start || calleeNode.end > node.end ? node : calleeNode,
      }
    : readCallee(walk, calleeNode, receiver, rule, readers);
  const callee = argumentNodes.length > 0 && expr?.[0] === "get" && expr[1]?.[0] !== "id" ? walk.share(expr) : expr;
  if (rule.passes) {
    walk.refer("calls", at, expr, undefined, "callback");
    return expr;
  }
  // Python's `super()` calls nothing. Elsewhere it runs the base's constructor.
  // The arguments are read after this, and then take their places.
  const given = walk.language.traits?.overloads && !rule.creates ? argumentNodes.map((): Expr => null) : undefined;
  if (expr?.[0] !== "super" || !walk.language.selfParameter)
    walk.refer("calls", at, expr, given ?? argumentNodes.length);
  const reference = walk.references.at(-1);
  if (given && reference?.[4] === given && isConstant(walk, calleeNode)) reference[6] = true;

  const [first, second] = argumentNodes;
  const written = first && second && calleeNode.end - calleeNode.start < 200 && first.end - first.start < 300;
  const route = written
    ? routeOf(walk.language.traits?.frameworks ?? [], walk.modules, walk.text(calleeNode), walk.text(first))
    : undefined;
  const span = { node, nameAt: node.start, headEnd: first?.end ?? node.end, end: node.end };
  const args = route
    ? walk.within({ definition: walk.define({ name: route.name, kind: "route", hidden: true }, span) }, () =>
        readArguments(walk, argumentNodes, callee, route.basis, readers),
      )
    : readArguments(walk, argumentNodes, callee, registersCallbacks(walk.text(at)) ? "callback" : undefined, readers);
  given?.splice(0, args.length, ...args);
  walk.visitRest(node, [calleeNode, receiver, ...argumentNodes]);

  if (expr?.[0] === "super") return expr;
  if (created && select(node, "type_arguments") === undefined) return created;
  if (rule.creates) return walk.typeOf({ ...calleeNode, end: select(node, "type_arguments")?.end ?? calleeNode.end });
  return walk.share(callee && ["call", callee, args.map((arg, i) => (i < KEPT_ARGUMENTS ? arg : null))]);
}

/** A JSX element calls its component, and registers the handlers and the route that it is given. */
export function visitElement(walk: Walk, node: Syntax, readers: CallReaders): Expr {
  const name = select(node, "name");
  const attributes = selectAll(node, ":jsx_attribute");
  if (name && /^[A-Z]|\./.test(walk.text(name))) walk.refer("calls", name, spelled(walk, name) ?? null, 1, "react");
  const read = (): void => {
    for (const attribute of attributes) {
      const value = select(attribute, ":jsx_expression #0");
      const isHandler = /^(?:on[A-Z]|[cC]omponent=|render=|action=|loader=)/.test(walk.text(attribute));
      const basis = /^[cC]omponent=/.test(walk.text(attribute)) ? "react" : isHandler ? "callback" : undefined;
      if (value) readArguments(walk, [value], null, basis, readers);
    }
  };
  const path = name && walk.text(name) === "Route" ? /\bpath=["']([^"']*)/.exec(walk.text(node))?.[1] : undefined;
  if (path === undefined) read();
  else
    walk.within(
      {
        definition: walk.define(
          { name: `ROUTE ${path}`, kind: "route", hidden: true },
          { node, nameAt: node.start, headEnd: node.end, end: node.end },
        ),
      },
      read,
    );
  return null;
}
