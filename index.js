import { existsSync } from "node:fs";
import { createRequire } from "node:module";

// A packed release ships only `dist`. A git install is never built, so there the host loads the TypeScript.
const hasSource = existsSync(new URL("./bundle/plugin.ts", import.meta.url));

export default createRequire(import.meta.url)(hasSource ? "./bundle/plugin.ts" : "./dist/bundle/plugin.js").default;
