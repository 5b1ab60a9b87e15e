import { estimateTokens, RETRIEVE_TOOL, safeCut } from "../../../../core/lib/index.ts";
import { type Cx, canRetrieve, type ToolResult } from "../../../../core/sdk.ts";
import { labelOf } from "../history/calls.ts";
import { activeSession } from "../history/store.ts";
import { namesIn, pathsIn } from "../ledger/names.ts";
import { markerFor } from "./prune.ts";

/** The share of the free window that one result may take. */
const RESULT_SHARE = 0.35;
const SMALLEST_PAGE_TOKENS = 200;
const FOOTER_CHARS = 200;
const END_SHARE = 0.2;
const INDEX_SHARE = 0.2;

/** The first page of a text, and its end too unless it is a file: a command's verdict comes last. */
export function firstPage(text: string, chars: number, keepsEnd: boolean): string {
  const endChars = keepsEnd ? Math.floor(chars * END_SHARE) : 0;
  const indexChars = indexOf(text.slice(chars / 2), text.slice(0, chars / 2), Math.floor(chars * INDEX_SHARE)).length;
  const limit = safeCut(text, Math.floor(chars) - endChars - indexChars);
  const lineEnd = text.lastIndexOf("\n", limit - 1) + 1;
  const offset = lineEnd > limit * 0.8 ? lineEnd : limit;
  const footer = `[Page ends at character ${offset} of ${text.length}. For more, ${RETRIEVE_TOOL} with offset ${offset} or a query: ${markerFor(text)}]`;
  const [start, end] = [text.slice(0, offset), text.slice(safeCut(text, text.length - endChars))];
  return [start, footer, indexOf(text.slice(offset), start + end, indexChars), end].filter(Boolean).join("\n");
}

/** The names that only the rest holds, so that the model knows what to search it for. */
function indexOf(rest: string, inView: string, chars: number): string {
  const seen = namesIn(inView);
  const paths = [...pathsIn(rest)]
    .filter((path) => !inView.includes(path))
    .map((path) => path.split("/").slice(-2).join("/"));
  const names = new Set([...[...namesIn(rest)].filter((name) => !seen.has(name)), ...paths]);
  const all = `${[...names].join(" ")} `;
  const list = all.slice(0, Math.max(0, all.lastIndexOf(" ", chars - 20)));
  return list && `[The rest names: ${list}]`;
}

/** Pages a result that the window cannot carry, as it arrives. */
export async function pageResult(
  cx: Cx<"archive" | "host" | "usage">,
  { call, texts }: ToolResult,
): Promise<{ texts: string[] } | undefined> {
  const { scope } = call;
  const session = activeSession(cx, scope.sessionKey);
  if (!session?.windowTokens || !canRetrieve(scope) || call.tool === RETRIEVE_TOOL) return undefined;
  const whole = texts.join("\n");
  const tokens = Math.max(SMALLEST_PAGE_TOKENS, (session.windowTokens - session.overheadTokens) * RESULT_SHARE);
  const capChars = cx.host.tools.resultCapChars(session.windowTokens, whole);
  const fits = Math.min(tokens / estimateTokens(whole), capChars / whole.length);
  if (!(fits < 1)) return undefined;

  const pages = texts.map((text) => {
    const chars = Math.max(FOOTER_CHARS, text.length * fits * 0.97 - FOOTER_CHARS);
    return text.length > chars + FOOTER_CHARS ? firstPage(text, chars, call.kind !== "read") : text;
  });
  const paged = texts.filter((text, i) => text !== pages[i]);
  if (paged.length === 0) return undefined;
  const label = labelOf({ id: call.id, name: call.tool, args: call.params });
  await cx.archive.putAll(
    scope,
    paged.map((text) => ({ text, label, kind: "page" })),
  );
  const counts = {
    tokensBefore: estimateTokens(whole.slice(0, capChars)),
    tokensAfter: estimateTokens(pages.join("\n")),
  };
  if (counts.tokensBefore > counts.tokensAfter)
    cx.usage.recordSaving(scope, { cause: "history", tool: call.tool, kind: "page", ...counts });
  return { texts: pages };
}
