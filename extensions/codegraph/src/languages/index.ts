import { bash } from "./bash.ts";
import { c, cpp } from "./c.ts";
import { clojure } from "./clojure.ts";
import { csharp } from "./csharp.ts";
import { dart } from "./dart.ts";
import { elixir } from "./elixir.ts";
import { elm } from "./elm.ts";
import { gdscript } from "./gdscript.ts";
import { gleam } from "./gleam.ts";
import { go } from "./go.ts";
import { haskell } from "./haskell.ts";
import { java } from "./java.ts";
import { javascript } from "./javascript.ts";
import { kotlin } from "./kotlin.ts";
import type { Language } from "./language.ts";
import { lua } from "./lua.ts";
import { nix } from "./nix.ts";
import { perl } from "./perl.ts";
import { php } from "./php.ts";
import { powershell } from "./powershell.ts";
import { python } from "./python.ts";
import { r } from "./r.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";
import { scala } from "./scala.ts";
import { swift } from "./swift.ts";
import { svelte, tsx, typescript, vue } from "./typescript.ts";
import { zig } from "./zig.ts";

export const LANGUAGES: readonly Language[] = [
  ...[typescript, tsx, javascript, vue, svelte, python, go, java, csharp, rust, c, cpp, ruby, php, kotlin, swift],
  ...[bash, clojure, dart, elixir, elm, gdscript, gleam, haskell, lua, nix, perl, powershell, r, scala, zig],
];

const byExtension = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => [extension, language])),
);
const byId = new Map(LANGUAGES.map((language) => [language.id, language]));

export function languageOfPath(path: string): Language | undefined {
  const extension = /\.(\w+)$/.exec(path)?.[1] ?? "";
  // `MAIN.C` is C as DOS spelled it, and `main.C` is C++.
  if (extension === "C" && /[a-z][^/]*$/.test(path)) return cpp;
  return byExtension.get(extension) ?? byExtension.get(extension.toLowerCase());
}

/** Nothing for a manifest. */
export function languageNamed(id: string): Language | undefined {
  return byId.get(id);
}

export function familyOf(id: string): string {
  return byId.get(id)?.family ?? id;
}

/** The language of the files that say how modules are found. */
export const MANIFEST = "manifest";

export function isManifest(path: string): boolean {
  return /(?:^|\/)(?:package\.json|[tj]sconfig[\w.-]*\.json|go\.mod|Cargo\.toml)$/.test(path);
}
