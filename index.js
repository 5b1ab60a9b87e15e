import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { programPath } from "./core/lib/program-path.js";

const root = fileURLToPath(new URL(".", import.meta.url));

export default createRequire(import.meta.url)(programPath(root, "bundle/plugin.ts")).default;
