import type { Runtime } from "../../../core/runtime/index.ts";
import type { ToolCall } from "../../../core/sdk.ts";
import type { HostApi } from "../types.ts";

/** The host leaves out a plugin's hits unless a call asks for every corpus, and its prompt does not tell the model to. */
export function withOwnCorpora({ bundle, host }: Runtime, { tool, params }: ToolCall): { corpus: "all" } | undefined {
  const isWanted = bundle.extensions.some(
    ({ corpus }) =>
      corpus &&
      (tool === "memory_search" || (tool === "memory_get" && String(params.path).startsWith(`${corpus.name}/`))),
  );
  // Another memory plugin's tool of that name may not know the parameter.
  return isWanted && !params.corpus && !host.slots.recallPlugin() ? { corpus: "all" } : undefined;
}

/** Serves the host's `memory_search` and `memory_get`. A call that names no session gets nothing. */
export function registerCorpora({ bundle, faults, notes, sessions }: Runtime, api: HostApi): void {
  for (const { id, corpus } of bundle.extensions) {
    if (!corpus) continue;
    api.registerMemoryCorpusSupplement({
      async search({ query, maxResults = 10, agentSessionKey: key }) {
        if (!key) return [];
        const hits = await faults.as(id).contain(() => corpus.search(sessions.get(key), query, maxResults));
        if (hits?.length) notes.keepPrivate(sessions.get(key));
        return (hits ?? []).map((hit) => ({ corpus: corpus.name, ...hit }));
      },
      async get({ lookup: path, fromLine = 1, lineCount, agentSessionKey: key }) {
        if (!key || !path.startsWith(`${corpus.name}/`)) return null;
        const content = await faults.as(id).contain(() => corpus.read(sessions.get(key), path, fromLine, lineCount));
        if (content === undefined) return null;
        notes.keepPrivate(sessions.get(key));
        return { corpus: corpus.name, path, content, fromLine, lineCount: content.split("\n").length };
      },
    });
  }
}
