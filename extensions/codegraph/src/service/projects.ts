import { hash } from "node:crypto";
import { existsSync, readdirSync, realpathSync, rmSync, statSync, utimesSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { programPath, resolvePath } from "../../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../../core/sdk.ts";
import { codegraphSettings } from "../settings.ts";
import { IndexClient } from "./client.ts";
import { indexers } from "./indexers.ts";

export function databasePathOf(cx: Cx<"dataDir">, root: string): string {
  return join(cx.dataDir, "codegraph", `${hash("sha256", root).slice(0, 16)}.db`);
}

export const realPath = (path: string): string => (existsSync(path) ? realpathSync(path) : path);

/** A path as the index spells it, or nothing when it lies outside the folder. */
export function pathWithin(root: string, path: string): string | undefined {
  const inside = relative(root, realPath(resolvePath(root, path))).replaceAll("\\", "/");
  return inside === ".." || inside.startsWith("../") || isAbsolute(inside) ? undefined : inside;
}

function mayRead(scope: Scope, root: string): boolean {
  return !(scope.sandboxed || scope.workspaceOnly) || pathWithin(realPath(scope.workspace), root) !== undefined;
}

/** The registered projects that this scope may read. */
export function registeredRoots(cx: Cx<"host">, scope: Scope): string[] {
  const folders = Object.values(cx.settings.get(codegraphSettings, scope).projects);
  return folders
    .map((folder) => realPath(resolvePath(cx.host.stateDir, folder)))
    .filter((root) => existsSync(root) && mayRead(scope, root));
}

/** The folder that a query is about: a registered name, a path, or else the session's project. */
export function rootFor(cx: Cx<"host">, scope: Scope, project: string | undefined): string {
  if (scope.cannotRead)
    throw new Error("The host does not let this agent read files, so it cannot query the code graph either.");
  const { projects } = cx.settings.get(codegraphSettings, scope);
  if (project === undefined) return realPath(mayRead(scope, realPath(scope.project)) ? scope.project : scope.workspace);
  const root = realPath(
    Object.hasOwn(projects, project)
      ? resolvePath(cx.host.stateDir, projects[project] as string)
      : resolvePath(scope.cwd, project),
  );
  if (!mayRead(scope, root))
    throw new Error(`The host confines this agent to its workspace, and ${project} is outside it.`);
  if (statSync(root, { throwIfNoEntry: false })?.isDirectory()) return root;
  throw new Error(
    `There is no folder or registered project "${project}".${Object.keys(projects).length > 0 ? ` Registered: ${Object.keys(projects).join(", ")}.` : ""}`,
  );
}

export function clientFor(
  cx: Cx<"dataDir" | "rootDir">,
  scope: Scope,
  root: string,
  { force = false } = {},
): IndexClient {
  const databasePath = databasePathOf(cx, root);
  const isTooWide = root === dirname(root) || pathWithin(root, homedir()) !== undefined;
  if (isTooWide && !force && !existsSync(databasePath)) {
    throw new Error(
      `${root} is a home or root directory, which is not indexed unasked. Pass a project's folder as project, or run "chela code index --force" there.`,
    );
  }
  // One index serves every agent, so only the project's own settings shape it.
  const { exclude, includeVendored, maxFiles, maxFileKilobytes } = cx.settings.get(codegraphSettings, {
    agentId: scope.agentId,
    workspace: scope.workspace,
    project: root,
    profile: "",
  });
  const options = {
    root,
    databasePath,
    exclude,
    includeVendored,
    maxFiles,
    maxFileBytes: maxFileKilobytes * 1024,
    watch: true,
  };
  const clients = cx.state(indexers);
  let client = clients.get(root);
  if (!client || !isDeepStrictEqual(client.options, options)) {
    client = new IndexClient(programPath(cx.rootDir, "extensions/codegraph/src/service/indexer.child.ts"), options);
    clients.set(root, client);
  }
  if (!client.pid && existsSync(databasePath)) utimesSync(databasePath, new Date(cx.now()), new Date(cx.now()));
  return client;
}

export function pruneIndexes(cx: Cx<"dataDir">): void {
  const dir = join(cx.dataDir, "codegraph");
  const oldest = cx.now() - cx.settings.get(codegraphSettings).keepDays * 86_400_000;
  const inUse = new Set(Array.from(cx.state(indexers).values(), (client) => client.pid && client.options.databasePath));
  for (const path of existsSync(dir)
    ? readdirSync(dir)
        .filter((file) => file.endsWith(".db"))
        .map((file) => join(dir, file))
    : []) {
    if (inUse.has(path) || statSync(path).mtimeMs >= oldest) continue;
    for (const suffix of ["", "-wal", "-shm", ".lock"]) rmSync(path + suffix, { force: true });
  }
}
