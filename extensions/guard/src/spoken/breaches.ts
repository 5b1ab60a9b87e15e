// Which of the things that a call does go against a rule.
import { globSync, readFileSync, type Stats, statSync } from "node:fs";
import { posix } from "node:path";
import { matchesWildcard } from "../../../../core/lib/index.ts";
import type { DescribedCall, Scope } from "../../../../core/sdk.ts";
import type { Finding } from "../risk/finding.ts";
import { isWithin, portable } from "../risk/paths.ts";
import { effectsOf, type SpokenRule } from "./rules.ts";

const MAX_COMPARED_BYTES = 2 ** 20;
const MAX_LOOKUPS = 200;
const GLOB = /[*?[]/;

/** What a rule is checked against. */
export interface Deed {
  call: DescribedCall & { scope: Scope };
  findings: readonly Finding[];
  /** False in a sandbox and on a node, where any file is taken to exist. */
  isOnDisk: boolean;
  /** Files that this run has made, which are its own to write over. */
  made: ReadonlySet<string>;
}

const native = (path: string): string => path.replace(/^\/(?=[a-z]:)/, "");

function statOf(path: string): Stats | undefined {
  try {
    return statSync(native(path));
  } catch {
    return undefined;
  }
}

const starred = (glob: string): string => glob.replace(/\?|\[[^\]]*\]|\$\w+/g, "*").toLowerCase();

/** Whether a path or glob of a command can be `kept` or lie in it, or (`orAbove`) be a folder that holds it. */
function mayReach(glob: string, kept: string, orAbove: boolean): boolean {
  const [given, wanted] = [starred(glob).split("/"), kept.toLowerCase().split("/")];
  for (const [i, part] of given.entries()) {
    if (i >= wanted.length) return true;
    if (part === "**")
      return (
        statOf(kept)?.isFile() !== true ||
        wanted.slice(orAbove ? i : -1).some((name) => matchesWildcard(given.at(-1) ?? "", name))
      );
    if (!matchesWildcard(part, wanted[i] ?? "")) return false;
  }
  return orAbove || given.length === wanted.length;
}

/** The files that a glob stands for now. One that goes down every folder is too slow to expand. */
function expand(glob: string): string[] {
  return GLOB.test(glob) && !glob.includes("**") ? globSync(native(glob)).map(portable) : [glob];
}

export function isKept(rule: SpokenRule, path: string, orAbove = false): boolean {
  return (rule.paths ?? []).map(portable).some((kept) => {
    if (!kept.includes("*")) return !path.startsWith("$") && mayReach(path, kept, orAbove);
    return [path, ...expand(path)].some((each) => matchesWildcard(kept, each) || matchesWildcard(`${kept}/*`, each));
  });
}

/** Where a write lands: a copy into a folder keeps its name. */
function targetsOf({ path = "", source }: Finding): string[] {
  const folder = source && (statOf(path)?.isDirectory() ? path : GLOB.test(path) ? posix.dirname(path) : undefined);
  if (!source || !folder) return expand(path);
  return expand(source).map((each) => `${folder}/${posix.basename(each)}`);
}

/** Writing a whole file is how a model edits it too, so that counts only when little of the old text is left. */
function keepsMost({ call }: Deed, path: string, size: number): boolean {
  const [change] = call.writes === "whole" ? call.changes : [];
  if (!change || size > MAX_COMPARED_BYTES) return false;
  const lines = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);
  const [old, kept] = [lines(readFileSync(native(path), "utf8")), new Set(lines(change.newText))];
  return old.filter((line) => kept.has(line)).length * 2 >= old.length;
}

/** A write over what a file holds is a delete by another name. */
function destructions(deed: Deed): Finding[] {
  const overwrites = deed.findings.filter(({ overwrites, path }) => overwrites && !path?.startsWith("$"));
  return overwrites.flatMap((finding, i): Finding[] => {
    const lost =
      deed.isOnDisk && i < MAX_LOOKUPS
        ? targetsOf(finding).filter((path) => {
            const stat = statOf(path);
            if (path.includes("**")) return true;
            return stat?.isFile() && stat.size > 0 && !keepsMost(deed, path, stat.size);
          })
        : [finding.path ?? ""];
    return lost.filter((path) => !deed.made.has(path)).map((path) => ({ ...finding, effect: "delete", path }));
  });
}

/** The files that a call is about to make. */
export function madeBy(findings: readonly Finding[]): string[] {
  const paths = findings.slice(0, MAX_LOOKUPS).flatMap(({ effect, path }) => (effect === "write" && path) || []);
  return paths.filter((path) => !GLOB.test(path) && !statOf(path));
}

export function isInProject({ project }: SpokenRule, { scope, command }: Deed["call"], path?: string): boolean {
  if (!project || scope.sandboxed) return true;
  const folder = portable(project);
  if (path?.startsWith("/")) return mayReach(path, folder, true);
  return isWithin(portable(scope.project), folder) || Boolean(command?.includes(posix.basename(folder)));
}

export function breachesOf(rule: SpokenRule, deed: Deed): Finding[] {
  const effects: readonly string[] = effectsOf(rule);
  const isForbidden = ({ effect = "request" }: Finding): boolean =>
    effects.includes(effect) ||
    (effect === "delete" && effects.includes("write")) ||
    (effect === "publish" && effects.includes("send"));
  const reaches = (finding: Finding): boolean => {
    const { effect, path, moves } = finding;
    if (!rule.paths?.length || (effect !== "write" && effect !== "delete")) return true;
    if (path === undefined) return false;
    const paths = finding.source && deed.isOnDisk && effect === "write" ? targetsOf(finding) : [path];
    return paths.some((each) => isKept(rule, each, effect === "delete" || moves));
  };
  const destroyed = effects.includes("delete") && !effects.includes("write") ? destructions(deed) : [];
  return [...deed.findings, ...destroyed].filter(
    (finding) => isForbidden(finding) && isInProject(rule, deed.call, finding.path) && reaches(finding),
  );
}
