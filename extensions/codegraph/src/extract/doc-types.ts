import type { Syntax } from "../parse/tree.ts";
import type { Expr } from "./facts.ts";
import type { Walk } from "./walk.ts";

const MAX_COMMENT_CHARS = 3000;
/** JSDoc puts a type in braces, and PHPDoc does not. */
const TAG = /@(param|returns?|var|type)[ \t]+(?:\{([^{}\n]+)\}|((?:[^\s<]|<[^\n>]*>)+))(?:[ \t]+\[?([\w$]+))?/g;

/** The type that the doc comment above a definition gives to one of its parameters, or else to its value or result. */
export function documentedType(walk: Walk, node: Syntax, parameter?: string): Expr {
  if (!walk.language.docTypes) return null;
  const { source } = walk;
  const near = source.slice(Math.max(0, node.start - MAX_COMMENT_CHARS), node.start);
  const end = near.lastIndexOf("*/");
  // Only modifiers and a name may stand between the two.
  if (end === -1 || !/^[\w\s$=?]*$/.test(near.slice(end + 2))) return null;
  for (const [, tag, braced, bare = "", name] of near.slice(near.lastIndexOf("/*", end), end).matchAll(TAG)) {
    if (parameter === undefined ? tag === "param" : tag !== "param" || name !== parameter) continue;
    if (!braced && walk.language.id !== "php") return null;
    return walk.typeOf(node, braced ?? bare.replace(/\b(?:array|list|iterable)<(?:[^,>]*,\s*)?([^>]*)>/g, "$1[]"));
  }
  return null;
}
