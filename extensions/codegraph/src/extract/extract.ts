import { crc32 } from "node:zlib";
import type { Language } from "../languages/language.ts";
import type { Syntax } from "../parse/tree.ts";
import type { Definition, Display, Expr, Extraction, Facts, Reference, Sighting } from "./facts.ts";
import { isComment } from "./selector.ts";
import { Lookout } from "./sightings.ts";
import { createVisitor } from "./visit.ts";
import { type Span, Walk } from "./walk.ts";

const SIGNATURE_CHARS = 160;
const DOC_CHARS = 240;
/** Nodes that only wrap a definition, so that its comment and its modifiers are on them. */
const WRAPPER =
  /^(?:export_statement|decorated_definition|(?:lexical|variable|var|const|type|field|property|ambient|template)_declaration|expression_statement|method_signature)$/;

const oneLine = (text: string, limit: number): string =>
  text
    .slice(0, limit * 3)
    .replace(/\s+/g, " ")
    .trim()
    .slice(0, limit)
    .toWellFormed();

function outermost(node: Syntax): Syntax {
  return node.parent &&
    WRAPPER.test(node.parent.type) &&
    node.parent.children.filter((child) => child.type === node.type).length === 1
    ? outermost(node.parent)
    : node;
}

/** The comments just above a definition. Each parent's are found in one pass. */
function commentFinder(walk: Walk): (node: Syntax) => string {
  const found = new Map<Syntax, Map<Syntax, string>>();
  return (node) => {
    const { parent } = node;
    if (!parent) return "";
    if (!found.has(parent)) {
      const comments = new Map<Syntax, string>();
      let run: { start: number; end: number } | undefined;
      for (const child of parent.children) {
        if (run && /\n\s*\n/.test(walk.source.slice(run.end - 1, child.start))) run = undefined;
        if (isComment(child)) run = { start: run?.start ?? child.start, end: child.end };
        else if (run && child.type !== "attribute_item" && child.type !== "decorator") {
          comments.set(child, walk.source.slice(run.start, Math.min(run.end, run.start + DOC_CHARS * 3)));
          run = undefined;
        }
      }
      found.set(parent, comments);
    }
    return found.get(parent)?.get(node) ?? "";
  };
}

function displaysOf(walk: Walk): Display[] {
  const commentOf = commentFinder(walk);
  return walk.spans.map(({ node, nameAt, headEnd, end }, index) => {
    const whole = outermost(node);
    const docstring = walk.language.selfParameter
      ? /^\s*r?("""|''')([\s\S]*?)(?:\1|$)/.exec(walk.source.slice(headEnd, headEnd + DOC_CHARS * 3))?.[2]
      : undefined;
    const comment = commentOf(whole)
      .replace(/^\s*(?:\/\*+|\*+\/?|\/\/+!?|#+|--+|;+)|\*\/\s*$/gm, "")
      .replace(/\n\s*@\w[\s\S]*/, "");
    return {
      line: walk.lineAt(nameAt),
      startLine: index === 0 ? 1 : walk.lineAt(whole.start),
      endLine: walk.lineAt(Math.max(node.start, end - 1)),
      signature: oneLine(walk.source.slice(node.start, headEnd), SIGNATURE_CHARS).replace(/ ?(?:[{:=]|=>)$/, ""),
      doc: oneLine(docstring ?? comment, DOC_CHARS),
    };
  });
}

function markPrivate(walk: Walk): void {
  const { exported, private: hidden } = walk.language;
  // A script without exports shares everything.
  const hasExports =
    exported && walk.spans.some(({ node }) => exported.test(walk.source.slice(outermost(node).start, node.start + 20)));
  for (const [index, definition] of walk.facts.definitions.entries()) {
    const { node } = walk.spans[index] as Span;
    if (definition.parent !== 0) continue;
    const declaration = node.parent?.parent?.type === "export_statement" ? node.parent.parent : outermost(node);
    const head = walk.source.slice(declaration.start, declaration.start + 40);
    if (hidden?.test(head) || (hasExports && !exported.test(head))) definition.private = true;
    if (/^export default\b/.test(head)) walk.facts.exported.push(["default", ["id", definition.name]]);
  }
}

/** The top-level definition that holds each one. */
export function topLevelOf(definitions: readonly Definition[]): Definition[] {
  const tops: Definition[] = [];
  for (const definition of definitions)
    tops.push(definition.parent > 0 ? (tops[definition.parent] as Definition) : definition);
  return tops;
}

export function digestsOf(facts: Facts, textOf: (index: number) => string): [string, number][] {
  const digests = new Map<string, number>();
  const add = (name: string, text: string): void => void digests.set(name, crc32(text, digests.get(name)));
  add("", JSON.stringify([facts.namespace, facts.opened, facts.reexported, facts.config]));
  for (const [index, { name, parent, private: isPrivate }] of facts.definitions.entries())
    if (parent === 0) add(name, `${isPrivate} ${textOf(index)}`);
  const inlined = (_key: string, value: unknown): unknown => {
    const [tag, index] = Array.isArray(value) ? value : [];
    // Positions change with every edit above them, and the text of what they point at does not.
    return tag === "def" && typeof index === "number"
      ? textOf(index)
      : tag === "shared" && typeof index === "number"
        ? ["", index]
        : value;
  };
  for (const [name, expr] of facts.imported) add(name, JSON.stringify(expr));
  for (const [name, expr] of facts.exported) {
    const text = JSON.stringify(expr, inlined);
    // What is shared may reach anywhere in the file.
    add(name, text.includes('["",') ? textOf(0) : text);
  }
  return [...digests];
}

/** Most shared expressions are results that nothing uses. They are blanked, so that the rest keep their numbers. */
function usedShared({ shared, definitions, imported, exported }: Facts, references: readonly Reference[]): Expr[] {
  const used: Expr[] = shared.map(() => null);
  const waiting: unknown[] = [imported, exported];
  for (const { type, params, bases, owner } of definitions) waiting.push(type, params, bases, owner);
  for (const reference of references) waiting.push(reference[3], typeof reference[4] === "object" && reference[4]);
  while (waiting.length > 0) {
    const list = waiting.pop() as unknown[] | null | undefined;
    if (!list) continue;
    const index = list[1];
    if (list[0] !== "shared" || typeof index !== "number") {
      for (const part of list) if (typeof part === "object") waiting.push(part);
    } else if (!used[index]) {
      used[index] = shared[index] as Expr;
      waiting.push(used[index]);
    }
  }
  return used;
}

/** Where a file sees only what it defines or imports, a mention of any other name can lead nowhere. */
function withoutGlobals({ language, facts, references }: Walk): Reference[] {
  const { visibility, traits } = language;
  if (visibility !== "imports" || traits?.fileModules || facts.opened.length > 0) return references;
  const known = new Set([...facts.imported.map(([name]) => name), ...facts.definitions.map(({ name }) => name)]);
  return references.filter(
    (reference) => reference[1] !== "references" || reference[3]?.[0] !== "id" || known.has(reference[3][1]),
  );
}

function walkThrough(language: Language, path: string, source: string, root: Syntax, lookout?: Lookout): Walk {
  const walk = new Walk(language, path, source, root);
  const { facts } = walk;
  walk.lookout = lookout;
  walk.visit = createVisitor(walk);
  language.reshape?.(root);
  walk.visit(root);
  walk.bindLateNames();
  markPrivate(walk);
  const namespace = language.namespace?.exec(source)?.[1]?.replaceAll("\\", ".") ?? "";
  facts.namespace =
    language.visibility === "folder"
      ? `${path.slice(0, path.lastIndexOf("/") + 1)}${namespace.endsWith("_test") ? "#test" : ""}`
      : namespace;
  return walk;
}

/** Every occurrence of a name in `text`, which was parsed as `source`, and the facts that their targets refer to. */
export function sightingsOf(
  name: string,
  { language, path, text, source }: { language: Language; path: string; text: string; source: string },
  root: Syntax,
): { facts: Facts; sightings: Sighting[] } {
  const lookout = new Lookout(name);
  const walk = walkThrough(language, path, source, root, lookout);
  return { facts: walk.facts, sightings: lookout.sightings(text, root, (offset) => walk.lineAt(offset)) };
}

export function extract(language: Language, path: string, source: string, root: Syntax): Extraction {
  const walk = walkThrough(language, path, source, root);
  const { facts } = walk;
  const references = withoutGlobals(walk);
  facts.shared = usedShared(facts, references);
  const textOf = (index: number): string => {
    const { node, end } = walk.spans[index] as Span;
    return source.slice(outermost(node).start, end);
  };
  return { facts, references, displays: displaysOf(walk), digests: digestsOf(facts, textOf) };
}
