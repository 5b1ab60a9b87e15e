import type { Tree } from "web-tree-sitter";

/** Deeper nodes are dropped, so that every later walk can recurse. */
const MAX_DEPTH = 400;
/** The most common nodes, whose insides are never needed. */
const LEAVES = new Set([
  "identifier",
  "property_identifier",
  "field_identifier",
  "type_identifier",
  "comment",
  "type_annotation",
  "interpreted_string_literal",
]);
const NO_CHILDREN: readonly Syntax[] = [];

/** A syntax node as plain data. Each question to a real one is a call into WebAssembly, so the tree is copied once. */
export interface Syntax {
  type: string;
  field: string | null;
  start: number;
  end: number;
  children: readonly Syntax[];
  parent?: Syntax;
}

/** Copies the named nodes, and the tokens that fill a field. */
export function copyTree(tree: Tree, named: readonly boolean[]): Syntax {
  const { types, fields } = tree.language;
  const cursor = tree.walk();
  function copy(typeId: number, fieldId: number, parent: Syntax | undefined, depth: number): Syntax {
    const type = types[typeId] ?? "ERROR";
    const field = fields[fieldId] ?? null;
    const node: Syntax = { type, field, start: cursor.startIndex, end: cursor.endIndex, children: NO_CHILDREN, parent };
    if (depth >= MAX_DEPTH || LEAVES.has(type) || !cursor.gotoFirstChild()) return node;
    const children: Syntax[] = [];
    do {
      const childType = cursor.nodeTypeId;
      const childField = cursor.currentFieldId;
      if (childField !== 0 || named[childType] !== false) children.push(copy(childType, childField, node, depth + 1));
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    node.children = children;
    return node;
  }
  try {
    return copy(cursor.nodeTypeId, 0, undefined, 0);
  } finally {
    cursor.delete();
  }
}
