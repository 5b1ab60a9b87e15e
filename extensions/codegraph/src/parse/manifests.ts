import { parse as parseJson } from "jsonc-parser";
import { asRecord, asString } from "../../../../core/lib/index.ts";
import { digestsOf } from "../extract/extract.ts";
import { type Extraction, emptyFacts } from "../extract/facts.ts";
import { MANIFEST } from "../languages/index.ts";

function read(path: string, text: string): { name?: string; config: Record<string, unknown> } {
  if (path.endsWith("go.mod")) {
    const name = /^module\s+"?([^\s"]+)/m.exec(text)?.[1];
    return { name, config: { name } };
  }
  if (path.endsWith("Cargo.toml"))
    return { name: /^\[package\][^[]*?^name\s*=\s*"([^"]+)/m.exec(text)?.[1]?.replaceAll("-", "_"), config: {} };
  const { name, exports, imports, source, main, extends: parent, compilerOptions } = asRecord(parseJson(text));
  const { baseUrl, paths } = asRecord(compilerOptions);
  return { name: asString(name), config: { exports, imports, source, main, parent, baseUrl, paths } };
}

/** A manifest is indexed like a source file that defines one package, so that it is found and watched the same way. */
export function extractManifest(path: string, text: string): Extraction {
  const { name, config } = read(path, text);
  const facts = { ...emptyFacts(MANIFEST, path), config };
  if (name) facts.definitions.push({ name, kind: "package", qualified: name, parent: 0 });
  const displays = facts.definitions.map(() => ({ line: 1, startLine: 1, endLine: 1, signature: "", doc: "" }));
  return { facts, references: [], displays, digests: digestsOf(facts, () => "") };
}
