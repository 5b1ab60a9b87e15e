#!/usr/bin/env node
import { fileURLToPath, pathToFileURL } from "node:url";
import { programPath } from "../core/lib/program-path.js";

if (Number.parseInt(process.versions.node, 10) < 24) {
  console.error(
    `Chela needs Node 24.16 or later, and this is ${process.version}. In a checkout, run: npm run chela -- ARGUMENTS`,
  );
  process.exit(1);
}
await import(pathToFileURL(programPath(fileURLToPath(new URL("..", import.meta.url)), "bundle/cli.ts")).href);
