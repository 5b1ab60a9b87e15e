import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Rolldown } from "tsdown";

function noticeOf(dir: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));
  const files = readdirSync(dir).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
  return [`${name} ${version} (${license})`, ...files.map((file) => readFileSync(join(dir, file), "utf8"))].join(
    "\n\n",
  );
}

/** Writes the licence of every package that was compiled in. */
export function licences(): Rolldown.Plugin {
  return {
    name: "licences",
    generateBundle(_options, files) {
      const dirs = Object.values(files)
        .flatMap((file) => (file.type === "chunk" ? file.moduleIds : []))
        .flatMap((id) => /^[^\0]*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id.replaceAll("\\", "/"))?.[0] ?? []);
      const source = [...new Set(dirs)]
        .map(noticeOf)
        .sort()
        .join(`\n${"-".repeat(80)}\n`);
      this.emitFile({ type: "asset", fileName: "THIRD-PARTY-LICENSES.txt", source });
    },
  };
}
