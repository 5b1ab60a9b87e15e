import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import { Language as Grammar, Parser, type Tree } from "web-tree-sitter";
import type { Language } from "../languages/language.ts";
import { type Heap, type Syntax, treeCopier } from "./tree.ts";

const FILES_PER_PARSER = 250;

type Loaded = { grammar: Grammar; copy(tree: Tree): Syntax };

const grammars = new Map<string, Loaded>();
/** The runtime adds its memory to the options that it is started with. */
const runtime = {};
let parser: Parser | undefined;
let parsed = 0;

/**
 * V8 needs gigabytes to optimise some grammars (Swift, PowerShell), and gains little by it. So only the hot parts of the
 * parser's runtime are optimised. The flags hold for the whole process, which is one reason why this runs in a child.
 */
export async function startParser(optimised: boolean): Promise<void> {
  if ("HEAP32" in runtime) return;
  const set = (flags: string): void => flags.split(" ").forEach(setFlagsFromString);
  if (optimised) set("--no-wasm-lazy-compilation");
  // Node would exit while the compiler works in the background.
  const keepAlive = setInterval(() => {}, 1000);
  await Parser.init(runtime).finally(() => clearInterval(keepAlive));
  if (optimised) set("--no-wasm-dynamic-tiering --no-wasm-tier-up --wasm-lazy-compilation");
}

export async function load(path: string): Promise<Loaded> {
  const known = grammars.get(path);
  if (known) return known;
  const grammar = await Grammar.load(createRequire(import.meta.url).resolve(path));
  const loaded = { grammar, copy: treeCopier(runtime as Heap, grammar) };
  grammars.set(path, loaded);
  return loaded;
}

export async function parse(language: Language, source: string): Promise<Syntax> {
  return withTree(language, source, (await load(language.grammar)).copy);
}

/** The tree lasts only as long as `read`. */
export async function withTree<T>(language: Language, source: string, read: (tree: Tree) => T): Promise<T> {
  const { grammar } = await load(language.grammar);
  if (!parser || parsed++ % FILES_PER_PARSER === 0) {
    parser?.delete();
    parser = new Parser();
  }
  const tree = parser.setLanguage(grammar).parse(source);
  if (!tree) throw new Error("the parser gave up");
  try {
    return read(tree);
  } finally {
    tree.delete();
  }
}
