import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The nearest folder at or above `path` that holds `.git`. */
export function gitRootOf(path: string): string | undefined {
  for (let dir = resolve(path); ; dir = dirname(dir)) {
    if (existsSync(join(dir, ".git"))) return dir;
    if (dir === dirname(dir)) return undefined;
  }
}

/** Resolves a path as the host's tools do, `~` included. */
export function resolvePath(base: string, path: string, home: string = homedir()): string {
  return resolve(
    base,
    path.replace(/^~(?=$|[/\\])/, () => home),
  );
}

/** The folder with the manifest, whether this file runs from source or from `dist`. */
export function packageRoot(): string {
  let dir = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(dir, "openclaw.plugin.json")) && dir !== dirname(dir)) dir = dirname(dir);
  return dir;
}
