import { closeSync, lstatSync, openSync, readdirSync, readSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { decodeBytes } from "../../../../core/lib/index.ts";

const MAX_FOLDER_DEPTH = 8;
export const MAX_FILE_BYTES = 32 * 2 ** 20;
/** The gateway reads these on its own thread. */
export const MAX_WORKSPACE_FILE_BYTES = 2 ** 20;
export const FORMATS = ["jsonl", "markdown", "dotenv"] as const;
export type Format = (typeof FORMATS)[number];

export function formatOf(path: string): Format | undefined {
  const name = basename(path).toLowerCase();
  if (/^\.env(?:\.|$)|\.env$/.test(name)) return "dotenv";
  if (/\.(?:jsonl|ndjson)$/.test(name)) return "jsonl";
  return /\.(?:md|markdown)$/.test(name) ? "markdown" : undefined;
}

export function startOf(path: string): string {
  const [file, bytes] = [openSync(path, "r"), Buffer.alloc(200)];
  try {
    return decodeBytes(bytes.subarray(0, readSync(file, bytes)));
  } finally {
    closeSync(file);
  }
}

/** The files of a known format at or under a path. Links are not followed: they could lead out of a sandbox. */
export function filesUnder(path: string, depth = 0): string[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) return formatOf(path) ? [path] : [];
  if (!stats?.isDirectory() || depth > MAX_FOLDER_DEPTH) return [];
  const names = readdirSync(path).filter((name) => ![".git", "node_modules"].includes(name));
  return names.sort().flatMap((name) => filesUnder(join(path, name), depth + 1));
}

/** The host's own Markdown memory, without the working notes of its nightly pass. */
export function workspaceFiles(workspace: string): string[] {
  const files = ["MEMORY.md", "memory"].flatMap((name) => filesUnder(join(workspace, name)));
  const scratch = join(workspace, "memory", "dreaming") + sep;
  return files.filter((file) => formatOf(file) === "markdown" && !file.startsWith(scratch));
}
