import { globSync } from "node:fs";
import type { UserConfig } from "tsdown";
import { hasBinaryFiles, refuseHiddenImports } from "./dependencies.ts";
import { licences } from "./licences.ts";

const isInstalled = (id: string): boolean =>
  /^openclaw(?:\/|$)/.test(id) || (/^[@\w-]+(?:\/|$)/.test(id) && hasBinaryFiles(id));

/** Each entry keeps its path under `dist`, which is how `programPath` finds it. */
export function buildOptions(patterns: string[]): UserConfig {
  return {
    entry: Object.fromEntries(
      globSync(patterns).map((path) => [path.replaceAll("\\", "/").replace(/\.ts$/, ""), path]),
    ),
    outputOptions: { chunkFileNames: "chunks/[name]-[hash].js" },
    deps: { neverBundle: isInstalled, alwaysBundle: (id) => !isInstalled(id), onlyBundle: false },
    // Some packages' `main` is a UMD file, whose imports a bundler cannot follow.
    inputOptions: { resolve: { mainFields: ["module", "main"] } },
    // Otherwise each child program would load every helper behind `lib/index.ts`.
    treeshake: { moduleSideEffects: [{ test: /core[/\\]lib[/\\]/, sideEffects: false }] },
    plugins: [licences(), refuseHiddenImports()],
    fixedExtension: false,
    dts: false,
    logLevel: "warn",
  };
}
