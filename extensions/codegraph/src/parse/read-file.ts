import { hash as digest } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { extract, topLevelOf } from "../extract/extract.ts";
import type { Display, Extraction, NodeKind } from "../extract/facts.ts";
import { languageOfPath } from "../languages/index.ts";
import { parse } from "./grammars.ts";
import { extractManifest } from "./manifests.ts";
import { decodeSource, spaceWords } from "./source.ts";

const MINIFIED_LINE_CHARS = 400;

export interface Job {
  root: string;
  path: string;
  /** The hash that the index has, if it has the file. */
  hash?: string;
}

export interface NodeRow extends Display {
  name: string;
  kind: NodeKind;
  qualified: string;
  parent: number;
  /** The name of the top-level definition around it. */
  top: string;
  bodiless: boolean;
}

export interface Parsed {
  state: "parsed";
  hash: string;
  language: string;
  namespace: string;
  nodes: NodeRow[];
  digests: [string, number][];
  /** Deflated JSON, which the indexer stores as it is. */
  facts: Buffer;
  references: Buffer;
  /** The whole text, for full-text search. */
  words: string;
}

export type Outcome = Parsed | { state: "unchanged" } | { state: "skipped" | "failed"; reason: string };

function toParsed({ facts, references, displays, digests }: Extraction, hash: string, words: string): Parsed {
  const tops = topLevelOf(facts.definitions);
  const pack = (value: unknown): Buffer => deflateRawSync(JSON.stringify(value), { level: 1 });
  const nodes = facts.definitions.map(({ name, kind, qualified, parent, bodiless = false }, i) => ({
    name,
    kind,
    qualified,
    parent,
    bodiless,
    top: i === 0 ? "" : (tops[i]?.name as string),
    ...(displays[i] as Display),
  }));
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

export async function readFile({ root, path, hash: known }: Job): Promise<Outcome> {
  const bytes = readFileSync(join(root, path));
  const hash = digest("sha1", bytes, "base64url");
  if (hash === known) return { state: "unchanged" };
  const text = decodeSource(bytes);
  const language = languageOfPath(path);
  if (!language) return toParsed(extractManifest(path, text), hash, "");
  if (text.includes("\0")) return { state: "skipped", reason: "binary" };
  if (text.length > 2000 && text.length / text.split("\n").length > MINIFIED_LINE_CHARS)
    return { state: "skipped", reason: "minified" };
  const source = language.prepare?.(text) ?? text;
  return toParsed(extract(language, path, source, await parse(language, source)), hash, spaceWords(`${path}\n${text}`));
}
