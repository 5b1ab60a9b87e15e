// What happens when an agent first touches a repository.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { asString, gitRootOf } from "../../../../core/lib/index.ts";
import { type Cx, type Scope, sharedMap, type ToolCall, type ToolResult } from "../../../../core/sdk.ts";
import { languageOfPath } from "../languages/index.ts";
import { clientFor, isTooWide, repositoryAround } from "./projects.ts";
import { pathWithin, realPath, sightOf } from "./sight.ts";

const INSTRUCTION_FILES = ["AGENTS.md", "CLAUDE.md"];
const ENTERED_FOLDER = /(?:(?:^|[;&\n])\s*cd|\bgit -C)\s+(?:"([^"$]+)"|'([^']+)'|([^\s;&|$]+))/;

/** By transcript, the repositories that it has been told about. */
const introduced = sharedMap<Set<string>>("codegraph.introduced", 500);

/** The real paths that a call reads, writes or works in, as far as the session may see them. */
function placesOf(cx: Cx<"host">, { scope, paths, workdir, command = "", tool, params }: ToolCall): string[] {
  if (scope.cannotRead) return [];
  const sight = sightOf(cx, scope);
  const start = workdir && sight.find(workdir);
  const entered = ENTERED_FOLDER.exec(command)?.slice(1).find(Boolean);
  const project = tool.startsWith("codegraph_") ? asString(params.project) : undefined;
  const places = [
    ...paths.map((path) => sight.find(scope.sandboxed ? (pathWithin(scope.cwd, path) ?? path) : path)),
    entered ? sight.find(entered, start) : start,
    project && sight.find(project),
  ];
  return places.filter((place): place is string => Boolean(place && sight.nameOf(place)));
}

function repositoryOf(cx: Cx<"host">, scope: Scope, place: string): string | undefined {
  const root = gitRootOf(place);
  return root && !isTooWide(root) && sightOf(cx, scope).nameOf(root) ? realPath(root) : undefined;
}

/** So that the index is ready by the first query. Most workspaces hold notes, so one counts only by its source files. */
export function startIndexing(cx: Cx<"dataDir" | "host" | "rootDir">, call: ToolCall): void {
  const { scope } = call;
  // The index would be a trace on the disk of what the session looked at.
  if (scope.incognito) return;
  for (const place of placesOf(cx, call)) {
    const root = repositoryOf(cx, scope, place);
    if (root && (root !== sightOf(cx, scope).home || languageOfPath(place)))
      clientFor(cx, scope, repositoryAround(cx, scope, root)).start();
  }
}

/** The host loads the workspace's instructions, and those of no other repository. */
export function instructionsNotice(cx: Cx<"host">, { call, nested }: ToolResult): string | undefined {
  const { scope } = call;
  const places = [call, ...nested].flatMap((each) => placesOf(cx, each));
  if (places.length === 0) return undefined;
  const sight = sightOf(cx, scope);
  const told = cx.state(introduced).get(scope.transcriptId) ?? new Set([sight.home ?? ""]);
  cx.state(introduced).set(scope.transcriptId, told);
  const lines = places.flatMap((place) => {
    const root = repositoryOf(cx, scope, place);
    if (!root || told.has(root)) return [];
    told.add(root);
    const names = readdirSync(root);
    const files = INSTRUCTION_FILES.flatMap((wanted) =>
      names.filter((name) => name.toLowerCase() === wanted.toLowerCase()),
    );
    const paths = [...new Set(files.map((name) => realPath(join(root, name))))];
    const unread = paths.flatMap((path) =>
      places.includes(path) || pathWithin(root, path) === undefined ? [] : (sight.nameOf(path) ?? []),
    );
    return unread.length > 0
      ? `[This repository has instructions for agents. Read ${unread.join(" and ")} before you change it.]`
      : [];
  });
  return lines.join("\n") || undefined;
}
