import type { ImportRule } from "../languages/language.ts";
import type { Syntax } from "../parse/tree.ts";
import { type Expr, pathFrom } from "./facts.ts";
import { findBinding } from "./scope.ts";
import type { Walk } from "./walk.ts";

/** The rest of a longer one is not read. */
const MAX_STATEMENT_CHARS = 20_000;

/** Binds what a statement imports. Returns the module, for when the statement is an expression like `require(…)`. */
export function visitImport(walk: Walk, node: Syntax, rule: ImportRule): Expr {
  const { facts, language, place } = walk;
  const text = walk.text(node).slice(0, MAX_STATEMENT_CHARS);
  // In a Rust module written inside a file, `super` is that file.
  const isInner = findBinding(place.scope, "super") !== undefined;
  let last: Expr = null;
  for (const { module, path = [], as, exportAs } of rule.read(text)) {
    // An empty module is the file itself, as in `export { a as b }`.
    const [head = "", ...rest] = path;
    const isOwn = module === "" && language.visibility === "imports";
    const root: Expr = [
      language.visibility === "namespace" ? "namespace" : "module",
      isInner && module === "super" ? "self" : module,
    ];
    last = isOwn ? pathFrom(["id", head], rest) : pathFrom(root, path);
    if (!isOwn) walk.references.push([0, "imports", walk.lineAt(node.start), last]);
    walk.modules.push(module);
    if (as && as === walk.lookout?.name) walk.lookout.note(node, { role: "import", target: last });
    else walk.lookout?.notePath(node, last, "import");
    if (as === "*") facts.opened.push(last);
    else if (as && place.results) place.scope.names.set(as, { expr: last });
    else if (as) facts.imported.push([as, last]);
    if (exportAs === "*") facts.reexported.push(last);
    else if (exportAs) facts.exported.push([exportAs, last]);
  }
  return last;
}
