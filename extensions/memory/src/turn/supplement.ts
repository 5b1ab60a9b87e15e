import type { Cx } from "../../../../core/sdk.ts";
import type { HostApi } from "../../../../hosts/openclaw/types.ts";
import { type Memory, openMemory } from "../access.ts";

type Supplement = Parameters<HostApi["registerMemoryCorpusSupplement"]>[0];

const CORPUS = "graph";
const HALF_SCORE = 5;

/** Serves the host's `memory_search` and `memory_get`. A call that names no session gets nothing. */
export function supplementFor(cx: Cx<"db" | "sessions">): Supplement {
  const open = (sessionKey?: string): Memory | undefined =>
    sessionKey ? openMemory(cx, cx.sessions.get(sessionKey)) : undefined;
  return {
    async search({ query, maxResults = 10, agentSessionKey }) {
      const results = await cx.faults.contain(async () => {
        const memory = open(agentSessionKey);
        const [{ search }, { isoOf, lineOf, pathOf }] = await Promise.all([
          import("../search/search.ts"),
          import("../graph/views.ts"),
        ]);
        return (memory ? await search(memory, query, maxResults) : []).map(({ item, score }) => ({
          corpus: CORPUS,
          path: pathOf(item),
          title: item.subject,
          kind: item.kind,
          // The host merges these with its own scores, which lie between 0 and 1.
          score: 1 / (1 + Math.exp(1 - score / HALF_SCORE)),
          snippet: lineOf(item, 700),
          updatedAt: isoOf(item.at),
        }));
      });
      return results ?? [];
    },
    async get({ lookup, fromLine = 1, lineCount, agentSessionKey }) {
      const content = await cx.faults.contain(async () => {
        const memory = lookup.startsWith(`${CORPUS}/`) ? open(agentSessionKey) : undefined;
        return memory && (await import("../graph/lookup.ts")).lookUp(memory, lookup, fromLine, lineCount);
      });
      return content === undefined
        ? null
        : { corpus: CORPUS, path: lookup, content, fromLine, lineCount: content.split("\n").length };
    },
  };
}
