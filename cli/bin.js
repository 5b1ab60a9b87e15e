#!/usr/bin/env node
import { existsSync } from "node:fs";

if (Number.parseInt(process.versions.node, 10) < 24) {
  console.error(
    `Chela needs Node 24.16 or later, and this is ${process.version}. In a checkout, run: npm run chela -- ARGUMENTS`,
  );
  process.exit(1);
}
await import(existsSync(new URL("../bundle/cli.ts", import.meta.url)) ? "../bundle/cli.ts" : "../dist/bundle/cli.js");
