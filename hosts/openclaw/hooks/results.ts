import type { App } from "../../../core/runtime/runtime.ts";
import type { HostApi } from "../../../core/contract/extension.ts";
import type { ToolResult } from "../../../core/contract/stages.ts";
import { openEnvelope } from "../envelopes/open.ts";
import { markFragments } from "./fragments.ts";
import { runStages, scopeOf } from "./scope.ts";

function unseenPart(result: ToolResult): ToolResult {
  const seen = new Set(result.originals.flatMap((text) => text.split("\n")));
  const lines = result.texts.flatMap((text) => text.split("\n")).filter((line) => !seen.has(line));
  return { ...result, originals: [lines.join("\n")] };
}

/** Runs the result stages. Notices are returned apart, so that they never alter a file's text. */
export async function processResult(
  app: App,
  arrived: ToolResult,
): Promise<{ texts: readonly string[]; notices: string[] }> {
  let result = arrived;
  const notices = await runStages(app, (stages) => stages.inspect?.(app, result));
  await runStages(app, async (stages) => {
    const texts = await stages.rewrite?.(app, result);
    if (texts?.length === result.texts.length) result = { ...result, texts };
  });
  result = { ...result, texts: await markFragments(app, result) };
  if (result.restored) notices.push(...(await runStages(app, (stages) => stages.inspect?.(app, unseenPart(result)))));
  await runStages(app, (stages) => stages.delivered?.(app, result));
  return { texts: result.texts, notices };
}

export function registerResultMiddleware(app: App, api: HostApi): void {
  // Any middleware makes the host cut long results, so none is registered that has nothing to do.
  if (!app.extensions.some(({ stages }) => stages?.inspect || stages?.rewrite || stages?.delivered)) return;
  api.registerAgentToolResultMiddleware(
    (event, ctx) =>
      app.faults.contain("core", async () => {
        const { result, close, repeatsItself } = openEnvelope(app, scopeOf(app, ctx), event);
        const { texts, notices } = await processResult(app, result);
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
