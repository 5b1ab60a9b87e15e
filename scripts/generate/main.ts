import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { generatedFiles } from "./files.ts";

for (const [name, text] of Object.entries(await generatedFiles())) {
  const path = join(import.meta.dirname, "../..", name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
