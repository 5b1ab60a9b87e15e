import type { CorpusHit, Cx, Scope } from "../../../../core/sdk.ts";
import { openMemory } from "../access.ts";
import { lookUp } from "../graph/lookup.ts";
import { isoOf, lineOf, pathOf } from "../graph/views.ts";
import { search } from "./search.ts";

const HALF_SCORE = 5;

type Needs = Cx<"capability" | "db" | "host" | "sessions">;

export async function searchCorpus(cx: Needs, scope: Scope, query: string, limit: number): Promise<CorpusHit[]> {
  return (await search(cx, openMemory(cx, scope), query, limit)).map(({ item, score }) => ({
    path: pathOf(item),
    title: item.subject,
    kind: item.kind,
    score: 1 / (1 + Math.exp(1 - score / HALF_SCORE)),
    snippet: lineOf(item, 700),
    updatedAt: isoOf(item.at),
  }));
}

export function readCorpus(
  cx: Needs,
  scope: Scope,
  path: string,
  from: number,
  lines?: number,
): Promise<string | undefined> {
  return lookUp(cx, openMemory(cx, scope), path, from, lines);
}
