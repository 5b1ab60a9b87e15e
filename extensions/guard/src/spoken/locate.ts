// Finds the file that a person means by a path, which they give from wherever they think of as the top.
import { existsSync, readdirSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { resolvePath } from "../../../../core/lib/index.ts";
import type { Scope } from "../../../../core/sdk.ts";

/** The search runs on the gateway's thread. */
const MAX_FOLDERS = 1000;
const MAX_PLACES = 10;

export interface Located {
  paths: string[];
  /** False when nothing is there now, so that the rule covers whatever comes to have that name. */
  exists: boolean;
}

/** Shallowest first. */
function foldersUnder(tops: readonly string[]): string[] {
  const folders = new Set(tops);
  for (const folder of folders) {
    if (folders.size >= MAX_FOLDERS) break;
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true }))
        if (entry.isDirectory() && !/^(?:\.|node_modules$)/.test(entry.name)) folders.add(join(folder, entry.name));
    } catch {
      // A folder that cannot be listed holds nothing that the agent could reach.
    }
  }
  return [...folders].slice(0, MAX_FOLDERS);
}

export function locate(scope: Scope, given: string): Located {
  if (isAbsolute(given) || given.startsWith("~") || given.startsWith("..")) {
    const path = resolvePath(scope.cwd, given);
    return { paths: [path], exists: scope.sandboxed || given.includes("*") || existsSync(path) };
  }
  const relative = given.replaceAll("\\", "/").replace(/^\.\/|\/+$/g, "");
  const anywhere = [`*/${relative.replace(/^(?:\*\*\/)+/, "")}`];
  // A sandbox has its own names for this machine's folders.
  if (relative.includes("*") || scope.sandboxed) return { paths: anywhere, exists: true };
  const tops = [...new Set([scope.cwd, scope.project, scope.workspace])];
  const holders = foldersUnder(relative === "." ? [] : tops).filter((folder) => existsSync(join(folder, relative)));
  const atTop = holders.filter((folder) => tops.includes(folder) || existsSync(join(folder, ".git")));
  const paths = (atTop.length > 0 ? atTop : holders).map((folder) => join(folder, relative));
  if (relative === ".") return { paths: [scope.cwd], exists: true };
  return { paths: paths.length > 0 && paths.length <= MAX_PLACES ? paths : anywhere, exists: paths.length > 0 };
}
