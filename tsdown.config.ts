import type { UserConfig } from "tsdown";
import { buildOptions } from "./scripts/release/build-options.ts";

const libraries = "{bundle,extensions/*}/library.ts";

const types: UserConfig = {
  ...buildOptions([libraries]),
  outDir: "dist/types",
  outputOptions: {},
  plugins: [],
  deps: { alwaysBundle: [/typebox/], neverBundle: [/sqlite/], onlyBundle: false },
  dts: { dtsOnly: true, tsconfig: "tsconfig.types.json" },
  logLevel: "error",
};

export default [buildOptions(["bundle/{plugin,cli}.ts", libraries, "extensions/*/src/**/*.child.ts"]), types];
