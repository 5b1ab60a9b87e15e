import type { Syntax } from "../parse/tree.ts";

/**
 * A path from a syntax node, in steps separated by spaces: `name` is a field, `:a,b` the children of those types,
 * `#0` and `#-1` a child by position, `*` all children, `**a,b` the first descendant of those types, `^` the parent,
 * `^:a,b` the parent if it is of those types, `^^a,b` the nearest ancestor that is, `<` and `>` the neighbours, and `.` the node itself. `|` separates paths, and the first that finds anything wins.
 */
export type Selector = string;

type Step = (node: Syntax) => readonly Syntax[];

const NONE: readonly Syntax[] = [];
const compiled = new Map<Selector, Step[][]>();
const one = (node: Syntax | undefined): readonly Syntax[] => (node ? [node] : NONE);

export const isComment = (node: Syntax): boolean => node.type.endsWith("comment");

function descendant(node: Syntax, types: Set<string>): Syntax | undefined {
  if (types.has(node.type)) return node;
  for (const child of node.children) {
    const found = descendant(child, types);
    if (found) return found;
  }
  return undefined;
}

function compileStep(text: string): Step {
  const types = new Set(text.replace(/^(?::|\*\*|\^[:^])/, "").split(","));
  const code = ({ children }: Syntax): readonly Syntax[] =>
    children.some(isComment) ? children.filter((child) => !isComment(child)) : children;
  const neighbour = (node: Syntax, by: number): Syntax | undefined =>
    node.parent?.children[node.parent.children.indexOf(node) + by];
  if (text === ".") return (node) => [node];
  if (text === "*") return code;
  if (text === "^") return (node) => one(node.parent);
  if (text.startsWith("^:")) return ({ parent }) => one(parent && types.has(parent.type) ? parent : undefined);
  const ancestor = (node?: Syntax): Syntax | undefined =>
    !node || types.has(node.type) ? node : ancestor(node.parent);
  if (text.startsWith("^^")) return (node) => one(ancestor(node.parent));
  if (text === "<" || text === ">") return (node) => one(neighbour(node, text === "<" ? -1 : 1));
  if (text.startsWith("**")) return (node) => one(descendant(node, types));
  if (text.startsWith(":")) return (node) => node.children.filter((child) => types.has(child.type));
  if (text.startsWith("#")) return (node) => one(code(node).at(Number(text.slice(1))));
  return ({ children }) => {
    let found: Syntax[] | undefined;
    for (const child of children) if (child.field === text && !found?.push(child)) found = [child];
    return found ?? NONE;
  };
}

export function selectAll(node: Syntax, selector: Selector | undefined): readonly Syntax[] {
  if (selector === undefined) return NONE;
  let paths = compiled.get(selector);
  if (!paths) {
    paths = selector.split("|").map((path) => path.trim().split(" ").map(compileStep));
    compiled.set(selector, paths);
  }
  for (const steps of paths) {
    let found = (steps[0] as Step)(node);
    for (let i = 1; i < steps.length && found.length > 0; i++) {
      found = found.length === 1 ? (steps[i] as Step)(found[0] as Syntax) : found.flatMap(steps[i] as Step);
    }
    if (found.length > 0) return found;
  }
  return NONE;
}

export function select(node: Syntax, selector: Selector | undefined): Syntax | undefined {
  return selectAll(node, selector)[0];
}
