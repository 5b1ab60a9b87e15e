import type { Language as Grammar, Tree } from "web-tree-sitter";

/** Deeper nodes are dropped, so that every later walk can recurse. */
export const MAX_DEPTH = 400;
/** The most common nodes, whose insides are never needed. */
export const LEAVES = new Set([
  "identifier",
  "property_identifier",
  "field_identifier",
  "type_identifier",
  "comment",
  "type_annotation",
  "interpreted_string_literal",
]);
const NO_CHILDREN: readonly Syntax[] = [];

/** A syntax node as plain data. */
export interface Syntax {
  type: string;
  field: string | null;
  start: number;
  end: number;
  children: readonly Syntax[];
  parent?: Syntax;
}

/** The parser's memory. The views are replaced when it grows. */
export interface Heap {
  HEAPU8: Uint8Array;
  HEAPU16: Uint16Array;
  HEAP32: Int32Array;
}

/**
 * Byte offsets in tree-sitter's `TSLanguage`, `SubtreeHeapData` and `SubtreeInlineData`. A cursor costs five calls into
 * WebAssembly per node, half as much as parsing, so the tree is read from memory instead. The library's version is
 * pinned, and `tree.test.ts` compares this reader with the cursor in every grammar.
 */
const LANGUAGE = { fieldCount: 32, aliasRow: 36, fieldSlices: 64, fieldEntries: 68, aliases: 84 };
const ON_HEAP = { padding: 4, size: 16, childCount: 36, symbol: 40, flags: 44, production: 66 };
const INLINE = { symbol: 1, padding: 6, size: 7 };
const SUBTREE_BYTES = 8;
const [VISIBLE, EXTRA] = [1, 4];

const addressOf = (handle: Tree | Grammar): number => (handle as unknown as [number])[0];

/** Makes the function that copies a grammar's trees: the named nodes, and the tokens that fill a field. */
export function treeCopier(heap: Heap, grammar: Grammar): (tree: Tree) => Syntax {
  const { types, fields } = grammar;
  const isNamed = Array.from(types, (_, id) => grammar.nodeTypeIsNamed(id));
  const isLeaf = Array.from(types, (type) => LEAVES.has(type));
  let { HEAPU8: bytes, HEAPU16: shorts, HEAP32: words } = heap;
  const byteAt = (address: number): number => bytes[address] as number;
  const shortAt = (address: number): number => shorts[address >> 1] as number;
  const wordAt = (address: number): number => words[address >> 2] as number;
  const language = addressOf(grammar);
  const hasFields = wordAt(language + LANGUAGE.fieldCount) > 0;
  const fieldSlices = wordAt(language + LANGUAGE.fieldSlices);
  const fieldEntries = wordAt(language + LANGUAGE.fieldEntries);
  const aliases = wordAt(language + LANGUAGE.aliases);
  const aliasRow = shortAt(language + LANGUAGE.aliasRow);

  /** Children gather here, since a list that grows by itself takes room for 17 at once. */
  const stack: Syntax[] = [];
  let height = 0;

  /** An entry is a field's id, the child's position, and whether the field is really a hidden child's. */
  function fieldOf(production: number, position: number): number {
    const first = fieldEntries + 4 * shortAt(fieldSlices + 4 * production);
    const end = first + 4 * shortAt(fieldSlices + 4 * production + 2);
    for (let entry = first; entry < end; entry += 4) if (shortAt(entry + 2) === position) return shortAt(entry);
    return 0;
  }

  /** A hidden child's children count as the parent's own. Offsets are in bytes, two to a character. */
  function addChildren(parent: Syntax, subtree: number, start: number, outerField: number, depth: number): void {
    const count = wordAt(subtree + ON_HEAP.childCount);
    const production = count > 0 ? shortAt(subtree + ON_HEAP.production) : 0;
    for (let i = 0, position = 0, end = start; i < count; i++) {
      const slot = subtree - (count - i) * SUBTREE_BYTES;
      const child = wordAt(slot);
      const isInline = (child & 1) === 1;
      const flags = isInline ? child >> 1 : byteAt(child + ON_HEAP.flags);
      const from = i === 0 ? end : end + (isInline ? byteAt(slot + INLINE.padding) : wordAt(child + ON_HEAP.padding));
      end = from + (isInline ? byteAt(slot + INLINE.size) : wordAt(child + ON_HEAP.size));
      let alias = 0;
      let field = 0;
      if ((flags & EXTRA) === 0) {
        if (production > 0) alias = shortAt(aliases + 2 * (production * aliasRow + position));
        field = (production > 0 && hasFields ? fieldOf(production, position) : 0) || outerField;
        position++;
      }
      if (alias === 0 && (flags & VISIBLE) === 0) {
        if (!isInline) addChildren(parent, child, from, field, depth);
        continue;
      }
      const symbol = alias || (isInline ? byteAt(slot + INLINE.symbol) : shortAt(child + ON_HEAP.symbol));
      const isError = symbol >= isNamed.length;
      if (field === 0 && !isError && !isNamed[symbol]) continue;
      const node: Syntax = {
        type: isError ? "ERROR" : (types[symbol] as string),
        field: field === 0 ? null : (fields[field] as string),
        start: from >> 1,
        end: end >> 1,
        children: NO_CHILDREN,
        parent,
      };
      stack[height++] = node;
      if (!isInline && depth < MAX_DEPTH && (isError || !isLeaf[symbol])) fill(node, child, from, depth + 1);
    }
  }

  function fill(node: Syntax, subtree: number, start: number, depth: number): void {
    const base = height;
    addChildren(node, subtree, start, 0, depth);
    if (height > base) node.children = stack.slice(base, height);
    height = base;
  }

  return (tree) => {
    const { type, startIndex: start, endIndex: end } = tree.rootNode;
    ({ HEAPU8: bytes, HEAPU16: shorts, HEAP32: words } = heap);
    const root: Syntax = { type, field: null, start, end, children: NO_CHILDREN, parent: undefined };
    const subtree = wordAt(addressOf(tree));
    if ((subtree & 1) === 0) fill(root, subtree, 2 * start, 1);
    stack.length = 0;
    return root;
  };
}
