// Plain JavaScript, because the package's entries need it before they can load anything else.
import { existsSync } from "node:fs";
import { join } from "node:path";

/**
 * Where an entry or a `*.child.ts` program is in an install. A git install is never built, so it has the source; a
 * packed release has only `dist`.
 * @param {string} rootDir
 * @param {string} sourcePath
 * @returns {string}
 */
export function programPath(rootDir, sourcePath) {
  const source = join(rootDir, sourcePath);
  return existsSync(source) ? source : join(rootDir, "dist", sourcePath.replace(/\.ts$/, ".js"));
}
