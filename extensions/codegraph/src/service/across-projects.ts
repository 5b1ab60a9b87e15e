import type { Cx, Scope } from "../../../../core/sdk.ts";
import type { Answer } from "../query/graph.ts";
import type { Import } from "../query/packages.ts";
import type { QueryArgs, QueryName } from "../query/queries.ts";
import { askPatiently, type IndexClient } from "./client.ts";
import { clientFor, registeredRoots } from "./projects.ts";
import { sightOf } from "./sight.ts";

type Site = { file: string; line: number; caller?: string; qualifiedName?: string; callLine?: number };

/** Adds the calls that cross into other registered projects, matched by package name. */
export async function acrossProjects(
  cx: Cx<"dataDir" | "host" | "rootDir">,
  scope: Scope,
  client: IndexClient,
  name: QueryName,
  answer: Answer,
): Promise<Answer> {
  const target = answer.details.target as { file: string; qualifiedName: string } | undefined;
  const others = registeredRoots(cx, scope).filter((root) => root !== client.options.root);
  if (!target || others.length === 0 || answer.details.ready === false) return answer;

  const isOutward = name === "callees";
  const imported = isOutward
    ? undefined
    : ({ ...(await client.ask("modulesOf", target)).details, qualifiedName: target.qualifiedName } as Import);
  const calls = answer.details.unresolved as QueryArgs<"exportedTargets">["calls"];
  const lines: string[] = [];
  const sites: (Site & { project: string })[] = [];
  for (const root of others) {
    const [other, project = root] = [clientFor(cx, scope, root), sightOf(cx, scope).nameOf(root)];
    const found = await (imported
      ? askPatiently(other, scope, "importedCalls", imported)
      : askPatiently(other, scope, "exportedTargets", { calls }));
    if (!found) lines.push(`${project} is still being indexed, so its calls are missing.`);
    for (const site of (found?.details.calls ?? found?.details.targets ?? []) as Site[]) {
      sites.push({ ...site, project });
      lines.push(
        isOutward
          ? `line ${site.callLine}: ${site.qualifiedName} (${project}/${site.file}:${site.line})`
          : `${project}/${site.file}:${site.line} in ${site.caller}`,
      );
    }
  }
  if (lines.length === 0) return answer;
  return {
    ...answer,
    text: [answer.text, "In other projects:", ...lines].join("\n"),
    details: { ...answer.details, otherProjects: sites },
  };
}
