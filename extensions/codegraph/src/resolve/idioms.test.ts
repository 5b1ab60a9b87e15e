import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { edgesOf, indexOnce } from "../testing.ts";

const root = join(import.meta.dirname, "fixtures");
const edges = await indexOnce(root, (index) => edgesOf(index, true));
const nameOf = (target) => target.replace(/^no |.*\.| \[.*/g, "");

// A comment `=> A.save, no load` says what the calls of `save` and of `load` on its line must resolve to.
const cases = globSync("**/*.*", { cwd: root }).flatMap((path) =>
  readFileSync(join(root, path), "utf8")
    .split("\n")
    .flatMap((text, i) => {
      const [, code, expected] = /^\s*(.*) (?:\/\/|#) => (.*)/.exec(text) ?? [];
      return expected ? [[path.replaceAll("\\", "/"), code, i + 1, expected.split(", ")]] : [];
    }),
);

it.each(cases)("resolves in %s: %s", (path, _code, line, expected) => {
  const found = edges
    .filter((edge) => edge.startsWith(`${path}: `) && edge.endsWith(` @${line}`))
    .flatMap((edge) => / calls [^?][^:]*:(.*) @/.exec(edge)?.[1] ?? [])
    .filter((target) => expected.map(nameOf).includes(nameOf(target)));
  expect(found.sort()).toEqual(expected.filter((target) => !target.startsWith("no ")).sort());
});
