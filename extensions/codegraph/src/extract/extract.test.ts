import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { languageOfPath } from "../languages/index.ts";
import { parse, startParser } from "../parse/grammars.ts";
import { extractManifest } from "../parse/manifests.ts";
import { extract } from "./extract.ts";
import { parseType } from "./type-text.ts";

await startParser(true);

async function read(path, text) {
  const language = languageOfPath(path);
  const source = language.prepare?.(text) ?? text;
  expect(source.split("\n").map(({ length }) => length)).toEqual(text.split("\n").map(({ length }) => length));
  return extract(language, path, source, await parse(language, source));
}

const check = (...args) => fc.assert(fc.asyncProperty(...args), { seed: 6, numRuns: 40 });
const name = fc.stringMatching(/^x[a-z]{1,4}$/);
const names = fc.uniqueArray(name, { minLength: 1, maxLength: 5 });
const gap = fc.constantFrom(" ", "\n", "\n\t  ");
const typeOf = (text) => parseType(text, (path, args) => ["type", path.join("."), args]);

it("reads damaged source in every language, and keeps its lines within the file", async () => {
  const paths = globSync(join(import.meta.dirname, "../*/fixtures/**/*.*")).filter(languageOfPath);
  const edit = fc.tuple(fc.nat(2000), fc.nat(20), fc.constantFrom("", ...`(){}<>[],.:;"'=@#\n`));
  const holds = async (path, edits) => {
    const text = edits.reduce(
      (text, [anywhere, cut, added]) => {
        const at = anywhere % (text.length + 1);
        return text.slice(0, at) + added + text.slice(at + cut);
      },
      readFileSync(path, "utf8"),
    );
    const { displays, references } = await read(path, text);
    const lines = [...displays.map(({ endLine }) => endLine), ...references.map(([, , line]) => line)];
    expect(Math.max(...lines)).toBeLessThanOrEqual(text.split("\n").length);
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom(...paths), fc.array(edit, { maxLength: 6 }), holds), {
    seed: 6,
    numRuns: 300,
  });
});

it("reads a type back from its text, in either kind of brackets", async () => {
  const upper = fc.stringMatching(/^X[a-z]{0,3}(\.X)?$/);
  const type = (depth) =>
    fc.tuple(fc.constant("type"), upper, depth ? fc.array(type(depth - 1), { maxLength: 3 }) : fc.constant([]));
  await check(type(3), fc.constantFrom("<>", "[]"), fc.constantFrom("", "*", "&mut ", ": "), (expr, pair, before) => {
    const written = ([, head, args]) =>
      args.length > 0 ? head + pair[0] + args.map(written).join(", ") + pair[1] : head;
    expect(typeOf(before + written(expr))).toEqual(expr);
  });
});

it("reads at most 1,500 characters and 4 levels of any type", async () => {
  const token = fc.constantFrom(..."( ) [ ] { } < > , : | => A func map chan typeof ? ...".split(" "));
  await check(fc.array(token, { maxLength: 12 }), (tokens) => {
    const text = `${tokens.join(" ")} `.repeat(1500);
    expect(typeOf(text)).toEqual(typeOf(text.slice(0, 1500)));
  });
  expect(JSON.stringify(typeOf("A<B<C<D<E<F<G>>>>>>"))).toMatch(/"E",\[\]/);
});

it.each([
  ["a.ts", (items, gap) => `import {${gap}${items.join(`,${gap}`)}${gap}} from "m";`],
  ["a.py", (items, gap) => `from m import (${gap}${items.join(`,${gap}`)}${gap})`],
  ["a.rs", (items, gap) => `use m::{${gap}${items.join(`,${gap}`)}${gap}};`],
  ["a.php", (items, gap) => `<?php use M\\{${gap}${items.join(`,${gap}`)}${gap}};`],
  ["a.kt", (items) => items.map((item) => `import m.${item}\n`).join("")],
])("reads imports and their aliases in %s, however they are spaced", async (path, write) => {
  await check(names, fc.nat(), gap, async (all, aliased, gap) => {
    const items = all.map((each, i) => (i === aliased % 5 ? `${each} as alias` : each));
    const { imported } = (await read(path, write(items, gap))).facts;
    expect(imported.map(([local, [, , member]]) => (local === member ? local : `${member} as ${local}`))).toEqual(
      items,
    );
  });
});

it("finds the same calls in a Rust macro as outside one", async () => {
  const call = (depth) =>
    fc
      .tuple(
        names,
        fc.constantFrom(".", "::"),
        fc.array(depth ? call(depth - 1) : fc.constantFrom('"f(,"', "1"), { maxLength: 3 }),
        gap,
      )
      .map(([path, dot, args, gap]) => `${path.join(dot)}(${args.join(`,${gap}`)})`);
  const callsIn = async (body) =>
    (await read("a.rs", `fn f() { ${body}; }`)).references
      .filter(([, kind, , target]) => kind === "calls" && target[1] !== "show")
      .map(([, , line, target, argCount]) => `${line} ${target.at(-1)} ${argCount}`)
      .sort();
  await check(call(2), async (code) => {
    expect(await callsIn(`show!(${code})`)).toEqual(await callsIn(code));
  });
});

it("gives each parameter the type of its own doc tag", async () => {
  await check(names, async (all) => {
    const tags = all.map((each) => ` * @param {X${each}} ${each} text\n`).reverse();
    const { definitions, shared } = (await read("a.js", `/**\n${tags.join("")} */\nfunction f(${all}) {}`)).facts;
    expect(definitions[1].params.map(([, index]) => shared[index][1][1])).toEqual(all.map((each) => `X${each}`));
  });
});

it("finds a manifest's name, and survives a manifest that is cut short", async () => {
  const manifests = {
    "go.mod": (name) => `// x\nmodule ${name}\n`,
    "Cargo.toml": (name) => `[package]\nversion = "1"\nname = "${name}"\n[lib]\nname = "other"`,
    "package.json": (name) => `{ "name": "${name}", // x\n}`,
  };
  await check(fc.constantFrom(...Object.keys(manifests)), name, fc.nat(60), (path, name, cut) => {
    const nameIn = (text) => extractManifest(path, text).facts.definitions[1]?.name ?? "";
    expect(nameIn(manifests[path](name))).toBe(name);
    expect(name).toContain(nameIn(manifests[path](name).slice(0, cut)));
  });
});
