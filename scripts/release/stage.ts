// Makes the package that npm and ClawHub get, from a build: the folder `release/`, and its tarball beside it.
// With `--after-pack` the tarball replaces the one that `npm pack` just made, which has the checkout's `package.json`.
import { execFileSync } from "node:child_process";
import { cpSync, globSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { packageRoot } from "../../core/lib/index.ts";
import checkout from "../../package.json" with { type: "json" };
import { packedDependencies } from "./dependencies.ts";

const root = packageRoot();
const isAfterPack = process.argv.includes("--after-pack");
const { npm_config_dry_run: isDryRun, npm_config_pack_destination: destination = "." } = process.env;
if (isAfterPack && isDryRun) process.exit(0);

const dir = isAfterPack ? mkdtempSync(join(tmpdir(), "chela-release-")) : join(root, "release");
rmSync(dir, { recursive: true, force: true });
for (const path of globSync([...checkout.files, "README.md", "LICENSE"], { cwd: root }))
  cpSync(join(root, path), join(dir, path), { recursive: true });
const { private: _private, scripts: _scripts, devDependencies: _dev, packageManager: _manager, ...kept } = checkout;
const manifest = { ...kept, dependencies: packedDependencies(checkout.dependencies) };
writeFileSync(join(dir, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);

const out = isAfterPack ? resolve(process.env.INIT_CWD ?? root, destination) : root;
const options = { cwd: dir, encoding: "utf8", shell: process.platform === "win32" } as const;
const tarball = execFileSync("npm", ["pack", "--silent", "--no-json", "--pack-destination", out], options).trim();
if (isAfterPack) rmSync(dir, { recursive: true });
else console.log(`Made ${tarball}, and the same as the folder release/.`);
