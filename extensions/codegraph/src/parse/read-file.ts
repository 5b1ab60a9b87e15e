import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { lazy, UNMARKED_UTF16 } from "../../../../core/lib/index.ts";
import { extract, sightingsOf, topLevelOf } from "../extract/extract.ts";
import type { Display, Extraction, Facts, NodeKind, Sighting } from "../extract/facts.ts";
import { languageOfPath } from "../languages/index.ts";
import { type Packed, pack } from "../store/packed.ts";
import { parse } from "./grammars.ts";
import { decodeSource, spaceWords } from "./source.ts";

const manifests = lazy(() => import("./manifests.ts"));
const MINIFIED_LINE_CHARS = 400;

export interface Job {
  root: string;
  path: string;
  /** The hash that the index has, if it has the file. */
  hash?: string;
  /** A name to look for. The file is then not indexed, and only read if it still has that hash. */
  sought?: string;
}

/** A tuple, which crosses between processes at half an object's cost. `top` names the top-level definition around it. */
export type NodeRow = [
  kind: NodeKind,
  name: string,
  qualified: string,
  top: string,
  line: number,
  startLine: number,
  endLine: number,
  bodiless: number,
  signature: string,
  doc: string,
  overload: string,
];

export interface Parsed {
  state: "parsed";
  hash: string;
  language: string;
  namespace: string;
  nodes: NodeRow[];
  digests: [string, number][];
  /** The indexer stores these as they are. */
  facts: Packed;
  references: Packed;
  /** The whole text, for full-text search. */
  words: string;
}

export type Outcome =
  | Parsed
  | { state: "searched"; facts: Facts; sightings: Sighting[] }
  | { state: "unchanged" }
  | { state: "skipped" | "failed"; reason: string };

function toParsed({ facts, references, displays, digests }: Extraction, hash: string, words: string): Parsed {
  const tops = topLevelOf(facts.definitions);
  const nodes = facts.definitions.map(({ kind, name, qualified, bodiless, overload = "" }, i): NodeRow => {
    const { line, startLine, endLine, signature, doc } = displays[i] as Display;
    const top = i === 0 ? "" : (tops[i]?.name as string);
    return [kind, name, qualified, top, line, startLine, endLine, bodiless ? 1 : 0, signature, doc, overload];
  });
  return {
    state: "parsed",
    hash,
    language: facts.language,
    namespace: facts.namespace,
    nodes,
    digests,
    facts: pack(facts),
    references: pack(references),
    words,
  };
}

export async function readFile({ root, path, hash: known, sought }: Job): Promise<Outcome> {
  const bytes = readFileSync(join(root, path));
  // It only tells one version of a file from the next, which is not worth loading `node:crypto`.
  const hash = `${bytes.length} ${crc32(bytes)}`;
  if (hash === known && !sought) return { state: "unchanged" };
  if (hash !== known && sought) return { state: "skipped", reason: "changed meanwhile" };
  const text = decodeSource(bytes);
  const language = languageOfPath(path);
  if (!language) return toParsed((await manifests()).extractManifest(path, text), hash, "");
  if (text.includes("\0")) return { state: "skipped", reason: UNMARKED_UTF16 };
  if (text.length > 2000 && text.length / text.split("\n").length > MINIFIED_LINE_CHARS)
    return { state: "skipped", reason: "minified" };
  const source = (language.prepareWithTemplate ?? language.prepare)?.(text) ?? text;
  const tree = await parse(language, source);
  if (sought) return { state: "searched", ...sightingsOf(sought, { language, path, text, source }, tree) };
  return toParsed(extract(language, path, source, tree), hash, spaceWords(`${path}\n${text}`));
}
