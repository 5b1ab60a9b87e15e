import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { Parser } from "web-tree-sitter";
import { languageOfPath } from "../languages/index.ts";
import { load, parse, startParser } from "./grammars.ts";
import { LEAVES, MAX_DEPTH } from "./tree.ts";

await startParser(true);

function byCursor(cursor, depth = 0) {
  const { nodeType, currentFieldName, startIndex, endIndex } = cursor;
  const lines = [`${depth} ${nodeType} ${currentFieldName ?? null} ${startIndex} ${endIndex}`];
  if (depth >= MAX_DEPTH || LEAVES.has(nodeType) || !cursor.gotoFirstChild()) return lines;
  do if (cursor.currentFieldId || cursor.nodeIsNamed) lines.push(...byCursor(cursor, depth + 1));
  while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return lines;
}

const linesOf = ({ type, field, start, end, children }, depth = 0) => [
  `${depth} ${type} ${field} ${start} ${end}`,
  ...children.flatMap((child) => linesOf(child, depth + 1)),
];

it("copies what the library's cursor sees, in every grammar, from whole and damaged source", async () => {
  const paths = globSync(join(import.meta.dirname, "../languages/fixtures/**/*.*")).filter(languageOfPath);
  const parser = new Parser();
  const insertion = fc.constantFrom("", "注释😀", "\n".repeat(20), " ".repeat(300), "(", '"', "/* x */");
  for (const path of paths) {
    const [language, whole] = [languageOfPath(path), readFileSync(path, "utf8")];
    parser.setLanguage((await load(language.grammar)).grammar);
    const agrees = async (at, cut, inserted) => {
      const source = whole.slice(0, at) + inserted + whole.slice(at + cut);
      expect(linesOf(await parse(language, source))).toEqual(byCursor(parser.parse(source).walk()));
    };
    await fc.assert(fc.asyncProperty(fc.nat(whole.length), fc.nat(9), insertion, agrees), {
      seed: 6,
      numRuns: 5,
      examples: [[0, 0, ""]],
    });
  }
});
