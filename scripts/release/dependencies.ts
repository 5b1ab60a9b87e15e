/**
 * At every load the host copies each declared dependency, file by file, and a reload fails unless it can delete
 * the old copies in five seconds. So a packed release declares only the packages that have binary files to read,
 * and has the rest compiled in. A git install is never built, which is why `package.json` lists them all.
 */
export const hasBinaryFiles = (name: string): boolean => /tree-sitter|better-sqlite3|blake3-wasm/.test(name);

export function packedDependencies(dependencies: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(dependencies).filter(([name]) => hasBinaryFiles(name)));
}
