import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { extensions } from "../bundle/extensions.ts";
import { packageRoot } from "../core/lib/index.ts";
import { buildProgram } from "../hosts/cli/program.ts";
import manifest from "../package.json" with { type: "json" };
import { testRuntime } from "./support.ts";

const pages = globSync(["README*.md", "docs/*.md", "skills/*/SKILL.md"], { cwd: packageRoot() }).map((name) => ({
  name,
  text: readFileSync(join(packageRoot(), name), "utf8"),
}));
const FENCED = /^ *```(\w*)\n(.*?)^ *```/gms;

/** The first group of each match, in a line of a code block or in inline code. */
function shown(pattern) {
  const found = pages.flatMap(({ name, text }) => {
    const blocks = Array.from(text.matchAll(FENCED), ([, , code]) => code.split("\n")).flat();
    const inline = Array.from(text.replace(FENCED, "").matchAll(/`([^`]+)`/g), ([, code]) => code.replace(/\s+/g, " "));
    return [...blocks, ...inline].flatMap((code) => Array.from(code.matchAll(pattern), ([, said]) => ({ name, said })));
  });
  expect(found.length).toBeGreaterThan(5);
  return found;
}

/** The first word that is neither a command, a flag, nor a place for an argument. */
function strayWord(program, words) {
  const path = [program];
  for (let at = 0; at < words.length; at++) {
    const [word, command] = [words[at], path.at(-1)];
    const inner = command.commands.find((each) => each.name() === word);
    const option = path.flatMap(({ options }) => options).find(({ long, short }) => word === long || word === short);
    if (inner) path.push(inner);
    else if (option) at += Number(option.required);
    else if (word.startsWith("-") || (/^[a-z]/.test(word) && command.registeredArguments.length === 0)) return word;
  }
}

it("shows only commands and flags that exist", async () => {
  const program = await buildProgram(testRuntime(extensions));
  const wordsOf = (said) =>
    said
      .replace(/'[^']*'|"[^"]*"/g, "TEXT")
      .split(/ [#|>]|\)/)[0]
      .trim()
      .split(/ +/);
  const commands = shown(/(?:^|openclaw |-- |run (?:--silent )?)chela(?:-[a-z]+)? (?:-- )?(.+)/g);
  expect(commands.filter(({ said }) => strayWord(program, wordsOf(said)))).toEqual([]);
  expect(["board pubish", "report --sinse 2h"].map((said) => strayWord(program, wordsOf(said)))).toEqual([
    "pubish",
    "--sinse",
  ]);
});

it("shows only chat commands and scripts that exist", () => {
  const chat = testRuntime(extensions)
    .bundle.extensions.flatMap((extension) => extension.chat ?? [])
    .map(({ name }) => name);
  expect(shown(/^\/chela ([a-z]+)/g).filter(({ said }) => ![...chat, "details", "help"].includes(said))).toEqual([]);
  const scripts = shown(/(?:pnpm|npm run bootstrap --) ([a-z:]+)/g);
  expect(scripts.filter(({ said }) => !(said in manifest.scripts))).toEqual([]);
});

const examples = pages.flatMap(({ name, text }) =>
  Array.from(text.matchAll(FENCED), ([, language, code]) => ({ name, language, code })),
);

it.each(examples.filter(({ language }) => language === "toml"))("accepts a TOML example of $name", ({ code }) => {
  const { settings } = testRuntime(extensions);
  writeFileSync(settings.userFile, code);
  const { problems, files } = settings.explain();
  expect(problems).toEqual([]);
  expect(files.at(-1).state).toBe("good");
});
