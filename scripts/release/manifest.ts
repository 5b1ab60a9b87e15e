// `npm pack` takes `package.json` as it lies, so `prepack` puts the release's in its place and `postpack` puts ours back.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../core/lib/index.ts";
import { packedDependencies } from "./dependencies.ts";

const path = join(packageRoot(), "package.json");
const kept = join(packageRoot(), "package.checkout.json");

if (existsSync(kept)) renameSync(kept, path);
if (process.argv[2] === "release") {
  const text = readFileSync(path, "utf8");
  const manifest = JSON.parse(text);
  const release = { ...manifest, dependencies: packedDependencies(manifest.dependencies), devDependencies: undefined };
  writeFileSync(kept, text);
  writeFileSync(path, `${JSON.stringify(release, null, 2)}\n`);
}
