import { buildOptions } from "./scripts/build-options.ts";

export default buildOptions([
  "bundle/{plugin,cli}.ts",
  "{core,extensions/*}/library.ts",
  "extensions/*/src/**/*.child.ts",
]);
