import { globSync } from "node:fs";
import { defineConfig } from "tsdown";

const entries = globSync([
  "bundle/{plugin,cli}.ts",
  "{core,extensions/*}/library.ts",
  "extensions/*/src/**/*.child.ts",
]);

export default defineConfig({
  entry: Object.fromEntries(entries.map((path) => [path.replaceAll("\\", "/").replace(/\.ts$/, ""), path])),
  outputOptions: { chunkFileNames: "chunks/[name]-[hash].js" },
  fixedExtension: false,
  dts: false,
  logLevel: "warn",
});
