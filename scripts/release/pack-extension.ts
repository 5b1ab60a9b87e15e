// Packs one extension alone, with `core` bundled in: `pnpm pack:extension ID… [--out DIR]`.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { build } from "tsdown";
import { optional as extensions } from "../../bundle/extensions.ts";
import { packageRoot } from "../../core/lib/index.ts";
import type { Extension } from "../../core/sdk.ts";
import bundle from "../../package.json" with { type: "json" };
import { buildOptions } from "./build-options.ts";
import { packedDependencies } from "./dependencies.ts";

const root = packageRoot();

async function pack({ id, description, skills = [] }: Extension, out: string): Promise<string> {
  const dir = mkdtempSync(join(tmpdir(), "chela-extension-"));
  try {
    await build({
      ...buildOptions([`extensions/${id}/{index.ts,src/**/*.child.ts}`, "extensions/base/src/**/*.child.ts"]),
      outDir: join(dir, "dist"),
      config: false,
    });
    const code = globSync("dist/**/*.js", { cwd: dir })
      .map((path) => readFileSync(join(dir, path), "utf8"))
      .join("\n");
    const dependencies = Object.entries(packedDependencies(bundle.dependencies)).filter(([name]) =>
      new RegExp(`["'\`]${name}["'/]`).test(code),
    );
    const { version, license, type, engines, peerDependencies, peerDependenciesMeta } = bundle;
    const openclaw = { ...bundle.openclaw, extensions: [`./dist/extensions/${id}/index.js`] };
    const manifest = {
      name: `${bundle.name}-${id}`,
      description,
      version,
      license,
      type,
      engines,
      peerDependencies,
      peerDependenciesMeta,
      openclaw,
    };
    writeFileSync(
      join(dir, "package.json"),
      JSON.stringify({ ...manifest, dependencies: Object.fromEntries(dependencies) }, null, 2),
    );
    cpSync(join(root, "extensions", id, "openclaw.plugin.json"), join(dir, "openclaw.plugin.json"));
    for (const path of ["LICENSE", `extensions/${id}/public`, ...skills.map((name) => `skills/${name}`)]) {
      if (existsSync(join(root, path))) cpSync(join(root, path), join(dir, path), { recursive: true });
    }
    // In the bundle, one guide stands in the prompt for several skills. Alone, the extension's own takes its place.
    const skill = join(dir, "skills", skills[0] ?? "", "SKILL.md");
    if (existsSync(skill))
      writeFileSync(skill, readFileSync(skill, "utf8").replace(/^disable-model-invocation.*\n/m, ""));
    const options = { cwd: dir, encoding: "utf8", shell: process.platform === "win32" } as const;
    return join(out, execFileSync("npm", ["pack", "--silent", "--pack-destination", out], options).trim());
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { out: { type: "string", default: "." } },
});
const chosen = positionals.map((id) => extensions.find((extension) => extension.id === id));
if (chosen.length === 0 || chosen.includes(undefined)) {
  console.error(`Usage: pnpm pack:extension ${extensions.map(({ id }) => id).join(" | ")} [--out DIR]`);
  process.exit(2);
}
for (const extension of chosen) console.log(await pack(extension as Extension, resolve(values.out)));
