import { javascript } from "./javascript.ts";
import { blank, type Language, vscodeGrammar } from "./language.ts";
import { scriptsOnly, withSvelteTemplate, withVueTemplate } from "./templates.ts";

/** The grammar rejects `in` and `out` on type parameters, an escaped backtick in a template type, and `export type *`. */
function dropUnknownSyntax(source: string): string {
  return source
    .replace(/(?<=[<,]\s{0,40})(?:in out|in|out)(?= [A-Z_]\w*(?:[,>\n]| extends | = ))/g, blank)
    .replace(/(?<!\\)\\`/g, blank)
    .replace(/(?<=^export )type(?= \*)/gm, blank);
}

/** It also reads a generic call signature on a new line as type arguments of the line before, unless a `;` parts them. */
function partCallSignatures(source: string): string {
  return source.replace(/(?<=\n +) (?=<\s*(?:const )?[A-Z_])/g, (space, at: number) => {
    let before = source.slice(0, at).trimEnd();
    while (before.endsWith("*/") && before.includes(" /*"))
      before = before.slice(0, before.lastIndexOf(" /*")).trimEnd();
    return /(?:[\w\])}"]|[^=]>)$/.test(before.slice(-2)) ? ";" : space;
  });
}

export const typescript: Language = {
  ...javascript,
  id: "typescript",
  docTypes: false,
  extensions: ["ts", "mts", "cts"],
  grammar: vscodeGrammar("typescript"),
  prepare: (source) => partCallSignatures(dropUnknownSyntax(source)),
};

export const tsx: Language = {
  ...typescript,
  id: "tsx",
  extensions: ["tsx"],
  grammar: vscodeGrammar("tsx"),
  prepare: dropUnknownSyntax,
};

export const vue: Language = {
  ...typescript,
  id: "vue",
  extensions: ["vue"],
  traits: { ...typescript.traits, template: true },
  prepare: scriptsOnly,
  prepareWithTemplate: withVueTemplate,
};

export const svelte: Language = {
  ...typescript,
  id: "svelte",
  extensions: ["svelte"],
  prepare: scriptsOnly,
  prepareWithTemplate: withSvelteTemplate,
};
