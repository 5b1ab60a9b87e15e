import { globSync } from "node:fs";
import type { UserConfig } from "tsdown";

/** Each entry keeps its path under `dist`, which is how `childProgram` finds it. */
export function buildOptions(patterns: string[]): UserConfig {
  return {
    entry: Object.fromEntries(
      globSync(patterns).map((path) => [path.replaceAll("\\", "/").replace(/\.ts$/, ""), path]),
    ),
    outputOptions: { chunkFileNames: "chunks/[name]-[hash].js" },
    fixedExtension: false,
    dts: false,
    logLevel: "warn",
  };
}
