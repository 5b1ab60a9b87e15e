// What a session may see of this machine's folders, and what it calls them.
import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, join, posix, relative } from "node:path";
import { resolvePath } from "../../../../core/lib/index.ts";
import type { Cx, Mount, Scope } from "../../../../core/sdk.ts";

/** Only the system's own call also settles letter case, where the disk ignores it. */
export const realPath = (path: string): string => (existsSync(path) ? realpathSync.native(path) : path);

/** A path as the index spells it, or nothing when it lies outside the folder. */
export function pathWithin(root: string, path: string): string | undefined {
  const inside = relative(root, realPath(resolvePath(root, path))).replaceAll("\\", "/");
  return inside === ".." || inside.startsWith("../") || isAbsolute(inside) ? undefined : inside;
}

export interface Sight {
  /** The real folder that it falls back on. */
  home?: string;
  /** The real path behind one that the session wrote, starting from a real folder or else from its own. */
  find(written: string, from?: string): string | undefined;
  /** What the session calls a real path. Nothing when it may not see it. */
  nameOf(path: string): string | undefined;
  /** The paths in a real folder that it does not see. */
  hiddenIn(root: string): string[];
}

const below = (outer: string, path: string): string | undefined => {
  const inside = posix.relative(outer, path);
  return inside === ".." || inside.startsWith("../") ? undefined : inside;
};

function sandboxSight(given: Mount[]): Sight {
  const mounts = given.map(({ seenAs, path }) => ({ seenAs, path: path && realPath(path) }));
  const innermostFirst = mounts.toSorted((a, b) => b.seenAs.length - a.seenAs.length);
  const behind = (name: string): string | undefined => {
    const mount = innermostFirst.find(({ seenAs }) => below(seenAs, name) !== undefined);
    return mount?.path && realPath(join(mount.path, posix.relative(mount.seenAs, name)));
  };
  const nameOf = (real: string): string | undefined =>
    mounts
      .flatMap(({ seenAs, path }) => {
        const inside = path && pathWithin(path, real);
        return inside === undefined ? [] : posix.join(seenAs, inside);
      })
      .find((name) => behind(name) === real);
  return {
    home: mounts[0]?.path,
    nameOf,
    find: (written, from) => behind(posix.resolve((from && nameOf(from)) ?? mounts[0]?.seenAs ?? "/", written)),
    hiddenIn: (root) => mounts.flatMap(({ seenAs }) => below(nameOf(root) ?? "/", seenAs) || []).sort(),
  };
}

export function sightOf(cx: Cx<"host">, scope: Scope): Sight {
  if (scope.sandboxed) return sandboxSight(cx.host.agents.mountsOf(scope));
  const home = realPath(scope.workspace);
  return {
    home,
    find: (written, from = scope.cwd) => realPath(resolvePath(from, written)),
    nameOf: (path) => (scope.workspaceOnly && pathWithin(home, path) === undefined ? undefined : path),
    hiddenIn: () => [],
  };
}

/** A file that the session named, as the index of `root` spells it. */
export function fileIn(sight: Sight, root: string, written: string): string | undefined {
  const path = sight.find(written, root);
  return path && pathWithin(root, path);
}
