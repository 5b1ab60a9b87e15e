import type { Rolldown } from "tsdown";

/**
 * At every load the host copies each declared dependency, file by file, and a reload fails unless it can delete
 * the old copies in five seconds. So a packed release declares only the packages that have binary files to read,
 * and has the rest compiled in. A git install is never built, which is why `package.json` lists them all.
 */
export const hasBinaryFiles = (name: string): boolean => /tree-sitter|better-sqlite3|blake3-wasm/.test(name);

export function packedDependencies(dependencies: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(dependencies).filter(([name]) => hasBinaryFiles(name)));
}

/** Fails the build on a package that is required where the bundler cannot see it, and that a release would lack. */
export function refuseHiddenImports(): Rolldown.Plugin {
  return {
    name: "refuse-hidden-imports",
    transform(code, id) {
      // Packages guard their own optional imports.
      if (id.includes("node_modules")) return;
      for (const [, name = ""] of code.matchAll(/createRequire\(import\.meta\.url\)\("([^".][^"]*)"\)/g))
        if (!name.startsWith("node:") && !hasBinaryFiles(name))
          this.error(`A release would lack "${name}": import it instead.`);
    },
  };
}
