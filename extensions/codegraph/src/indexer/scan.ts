import { type Dirent, existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { readIfThere } from "../../../../core/lib/index.ts";
import { isManifest, languageOfPath } from "../languages/index.ts";
import type { FileStat } from "../store/write-files.ts";

const VENDORED = /^(?:node_modules|bower_components|vendor|third_party|site-packages|venv|Pods|__pycache__)$/;
const GENERATED = /[.-](?:min|bundle)\.[cm]?js$/;
const SECRET = /^(?:\.env\b|(?:secrets?|credentials?|local_settings|wp-config)(?:\.local)?\.\w+$)/i;

const NOT_TEXT =
  /^\.|[.-]lock\b|\.(?:png|jpe?g|gif|webp|ico|svg|pdf|woff2?|[ot]tf|zip|[gx]z|jar|class|py[co]|[oa]|so|dll|exe|wasm|map|mp[34]|db|sqlite3?|log|pem|key|mo)$/i;

export interface ScanOptions {
  maxFiles: number;
  includeVendored: boolean;
  /** Further rules, as in `.gitignore`. */
  exclude: readonly string[];
}

export interface Scan {
  files: Map<string, FileStat>;
  /** Every folder that was entered, for the watcher. The root is the empty string. */
  folders: string[];
  /** The repositories inside it, which have indexes of their own. */
  repositories: string[];
  /** The files that are not source, and may be text. */
  others: string[];
}

export function isIndexable(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return (languageOfPath(name) !== undefined || isManifest(name)) && !GENERATED.test(name) && !SECRET.test(name);
}

/** Nothing for a link, so that none leads out of the project. */
export function statFile(root: string, path: string): FileStat | undefined {
  try {
    const stats = lstatSync(join(root, path));
    // The change time also moves when a copy keeps the old modification time.
    return stats.isFile() ? { path, size: stats.size, mtime: Math.max(stats.mtimeMs, stats.ctimeMs) } : undefined;
  } catch {
    return undefined;
  }
}

type Rules = { prefix: string; rules: Ignore }[];

/** The innermost `.gitignore` that speaks of a path decides. */
function isIgnored(stack: Rules, path: string): boolean {
  for (const { prefix, rules } of stack.toReversed()) {
    const { ignored, unignored } = rules.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function rulesFrom(prefix: string, patterns: readonly string[] | string | undefined): Rules {
  if (!patterns?.length) return [];
  return [{ prefix, rules: ignore({ allowRelativePaths: true, ignorecase: false }).add(patterns) }];
}

const isEntered = (name: string, includeVendored: boolean): boolean =>
  !name.startsWith(".") && (includeVendored || !VENDORED.test(name));

const ownRules = (root: string): Rules => rulesFrom("", readIfThere(join(root, ".git", "info", "exclude")));

/** A submodule is part of the repository around it. A clone or a worktree is not. */
export function isRepository(folder: string): boolean {
  const marker = join(folder, ".git");
  if (!existsSync(marker)) return false;
  return !lstatSync(marker).isFile() || !/[/\\]modules[/\\]/.test(readIfThere(marker) ?? "");
}

/** Whether a scan of `root` would enter one of its folders. */
export function reaches(root: string, folder: string, { includeVendored, exclude }: ScanOptions): boolean {
  const stack = ownRules(root);
  let prefix = "";
  return folder.split("/").every((name) => {
    stack.push(...rulesFrom(prefix, readIfThere(join(root, prefix, ".gitignore"))));
    prefix += `${name}/`;
    return isEntered(name, includeVendored) && !isIgnored(stack, prefix) && !isIgnored(rulesFrom("", exclude), prefix);
  });
}

export function scan(root: string, { maxFiles, includeVendored, exclude }: ScanOptions, withOthers = false): Scan {
  const found: Scan = { files: new Map(), folders: [], repositories: [], others: [] };
  const excluded = rulesFrom("", exclude);
  function enter(prefix: string, outer: Rules): void {
    let entries: Dirent[];
    try {
      entries = readdirSync(join(root, prefix), { withFileTypes: true });
    } catch (error) {
      if (prefix === "") throw error;
      return;
    }
    if (prefix !== "" && entries.some(({ name }) => name === ".git") && isRepository(join(root, prefix))) {
      found.repositories.push(prefix.slice(0, -1));
      return;
    }
    found.folders.push(prefix);
    const hasRules = entries.some((entry) => entry.name === ".gitignore" && entry.isFile());
    const stack = hasRules ? [...outer, ...rulesFrom(prefix, readIfThere(join(root, prefix, ".gitignore")))] : outer;
    for (const entry of entries) {
      const isFolder = entry.isDirectory();
      const path = `${prefix}${entry.name}${isFolder ? "/" : ""}`;
      const isOther = !isFolder && !isIndexable(path);
      const isWanted = isFolder
        ? isEntered(entry.name, includeVendored)
        : !isOther || (withOthers && ![NOT_TEXT, SECRET, GENERATED].some((pattern) => pattern.test(entry.name)));
      if (!isWanted || isIgnored(stack, path) || isIgnored(excluded, path)) continue;
      if (isFolder) enter(path, stack);
      if (isOther) found.others.push(path);
      const stat = isFolder || isOther ? undefined : statFile(root, path);
      if (stat && found.files.set(path, stat).size > maxFiles) {
        throw new Error(
          `${root} has more than ${maxFiles} source files. Leave some out with codegraph.exclude, or raise codegraph.maxFiles.`,
        );
      }
    }
  }
  enter("", ownRules(root));
  return found;
}
