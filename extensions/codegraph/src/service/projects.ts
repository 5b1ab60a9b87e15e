import { hash } from "node:crypto";
import { existsSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { programPath, resolvePath } from "../../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../../core/sdk.ts";
import { isRepository, reaches } from "../indexer/scan.ts";
import { codegraphSettings } from "../settings.ts";
import { IndexClient } from "./client.ts";
import { indexers } from "./indexers.ts";
import { pathWithin, realPath, sightOf } from "./sight.ts";

/** A sandbox that hides part of a project gets an index without that part. */
const keyOf = (root: string, hidden: readonly string[]): string => [root, ...hidden].join("\0");

export function databasePathOf(cx: Cx<"dataDir">, root: string, hidden: readonly string[] = []): string {
  return join(cx.dataDir, "codegraph", `${hash("sha256", keyOf(root, hidden)).slice(0, 16)}.db`);
}

/** The registered projects that this scope may read. */
export function registeredRoots(cx: Cx<"host">, scope: Scope): string[] {
  const folders = Object.values(cx.settings.get(codegraphSettings, scope).projects);
  const sight = sightOf(cx, scope);
  return folders
    .map((folder) => realPath(resolvePath(cx.host.stateDir, folder)))
    .filter((root) => existsSync(root) && sight.nameOf(root));
}

/** The session's project, when it may see that. */
export function ownRoot(cx: Cx<"host">, scope: Scope): string | undefined {
  const [sight, project] = [sightOf(cx, scope), realPath(scope.project)];
  return scope.cannotRead ? undefined : sight.nameOf(project) ? project : sight.home;
}

/** The folder that a query is about: a registered name, a path, or else the session's project. */
export function rootFor(cx: Cx<"host">, scope: Scope, project: string | undefined): string {
  if (scope.cannotRead)
    throw new Error("The host does not let this agent read files, so it cannot query the code graph either.");
  const own = ownRoot(cx, scope);
  if (!own)
    throw new Error("This sandbox keeps its files where the code graph cannot read them. Search the files instead.");
  if (project === undefined) return own;
  const { projects } = cx.settings.get(codegraphSettings, scope);
  const sight = sightOf(cx, scope);
  const root = Object.hasOwn(projects, project)
    ? realPath(resolvePath(cx.host.stateDir, projects[project] as string))
    : sight.find(project);
  if (!root || !sight.nameOf(root))
    throw new Error(`The host confines this agent to its workspace, and ${project} is outside it.`);
  if (statSync(root, { throwIfNoEntry: false })?.isDirectory()) return root;
  throw new Error(
    `There is no folder or registered project "${project}".${Object.keys(projects).length > 0 ? ` Registered: ${Object.keys(projects).join(", ")}.` : ""}`,
  );
}

export const isTooWide = (root: string): boolean => root === dirname(root) || pathWithin(root, homedir()) !== undefined;

/** One index serves every agent, so only the project's own settings shape it. */
function settingsIn(cx: Cx, { agentId, workspace }: Scope, project: string) {
  return cx.settings.get(codegraphSettings, { agentId, workspace, project, profile: "" });
}

/** The folder whose index covers this one: its repository if that would index it, else itself. */
export function repositoryAround(cx: Cx<"host">, scope: Scope, folder: string): string {
  if (registeredRoots(cx, scope).includes(folder)) return folder;
  const sight = sightOf(cx, scope);
  for (let root = folder; !isTooWide(root) && sight.nameOf(root); root = dirname(root)) {
    if (isRepository(root))
      return root === folder || reaches(root, pathWithin(root, folder) ?? "", settingsIn(cx, scope, root))
        ? root
        : folder;
  }
  return folder;
}

export function clientFor(
  cx: Cx<"dataDir" | "host" | "rootDir">,
  scope: Scope,
  root: string,
  { force = false } = {},
): IndexClient {
  const hidden = sightOf(cx, scope).hiddenIn(root);
  const databasePath = databasePathOf(cx, root, hidden);
  if (isTooWide(root) && !force && !existsSync(databasePath)) {
    throw new Error(
      `${root} is a home or root directory, which is not indexed unasked. Pass a project's folder as project, or run "chela code index --force" there.`,
    );
  }
  const { exclude, includeVendored, maxFiles, maxFileKilobytes } = settingsIn(cx, scope, root);
  const options = {
    root,
    databasePath,
    exclude: [...exclude, ...hidden.map((path) => `/${path.replace(/[\\*?[]/g, "\\$&")}`)],
    includeVendored,
    maxFiles,
    maxFileBytes: maxFileKilobytes * 1024,
    watch: true,
  };
  const clients = cx.state(indexers);
  let client = clients.get(keyOf(root, hidden));
  if (!client || !isDeepStrictEqual(client.options, options)) {
    client = new IndexClient(programPath(cx.rootDir, "extensions/codegraph/src/service/indexer.child.ts"), options);
    clients.set(keyOf(root, hidden), client);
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
