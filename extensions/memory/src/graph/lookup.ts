import { relative } from "node:path";
import { readTextFile } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { isOwners, type Memory } from "../access.ts";
import { MAX_WORKSPACE_FILE_BYTES, workspaceFiles } from "../connectors/files.ts";
import { dataOf } from "../store/items.ts";
import { matching } from "./facts.ts";
import { recall } from "./recall.ts";
import { markOutdated } from "./symbols.ts";
import { isoOf, lineOf } from "./views.ts";

async function contentOf(cx: Cx<"capability" | "host">, memory: Memory, path: string): Promise<string | undefined> {
  const { db, scope } = memory;
  const id = /^graph\/(\d{1,15})$/.exec(path)?.[1];
  if (id) {
    const [item] = matching(db, memory.readable, { id: Number(id) }).filter(({ status }) => status !== "deleted");
    if (!item) return undefined;
    await markOutdated(cx, [item]);
    const origin = [
      item.kind,
      item.status,
      item.outdated && "possibly outdated",
      isoOf(item.at),
      item.source ?? item.session,
    ];
    return [item.text, dataOf(item).raw, `(${origin.filter(Boolean).join(", ")})`].filter(Boolean).join("\n");
  }
  const workspace = cx.host.agents.workspaceOf(scope.agentId);
  const files = isOwners(memory) ? workspaceFiles(workspace) : [];
  const file = files.find((each) => relative(workspace, each).replaceAll("\\", "/") === path);
  if (file) return readTextFile(file, MAX_WORKSPACE_FILE_BYTES);
  const { relations, observations } = recall(memory, { seeds: [path], depth: 1 });
  await markOutdated(cx, observations);
  return [...relations, ...observations].map((item) => lineOf(item)).join("\n") || undefined;
}

/** Lines of an item (`graph/ID`), of an entity (its name), or of one of the owner's Markdown memory files. */
export async function lookUp(
  cx: Cx<"capability" | "host">,
  memory: Memory,
  path: string,
  fromLine = 1,
  lines = 500,
): Promise<string | undefined> {
  return (await contentOf(cx, memory, path))
    ?.split("\n")
    .slice(fromLine - 1, fromLine - 1 + lines)
    .join("\n");
}
