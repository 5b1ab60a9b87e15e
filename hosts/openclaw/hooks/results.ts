import { processResult, type Runtime } from "../../../core/runtime/index.ts";
import { openEnvelope } from "../envelopes/open.ts";
import type { HostApi } from "../types.ts";
import { markFragments } from "./fragments.ts";
import { scopeOf } from "./scope.ts";

export function registerResultMiddleware(runtime: Runtime, api: HostApi): void {
  // Any middleware makes the host cut long results, so none is registered that has nothing to do.
  if (!runtime.bundle.extensions.some(({ stages }) => stages?.inspect || stages?.rewrite || stages?.delivered)) return;
  api.registerAgentToolResultMiddleware(
    (event, ctx) =>
      runtime.faults.contain(async () => {
        const { result, close, repeatsItself } = openEnvelope(runtime, scopeOf(runtime, ctx), event);
        const { texts, notices } = await processResult(runtime, result, (last) => markFragments(runtime, last));
        const changed = repeatsItself || texts.some((text, i) => text !== result.originals[i]);
        if (!changed && notices.length === 0) return undefined;
        const closed = changed ? close(texts) : event.result;
        return {
          result: {
            ...closed,
            content: [...notices.map((text) => ({ type: "text" as const, text })), ...closed.content],
          },
        };
      }),
    { runtimes: ["openclaw"] },
  );
}
