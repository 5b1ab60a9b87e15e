import type { App } from "../app.ts";
import type { Scope } from "../sessions/scope.ts";
import type { ToolCall, ToolResult } from "../stages.ts";
import { asNumber, asRecord, asString } from "../values.ts";
import { callKey, callsUnder, recentCalls } from "./call-log.ts";
import type { HostResult, ResultEvent } from "./hook-types.ts";

export interface Envelope {
  result: ToolResult;
  /** The host's result, with these texts in place of the originals. */
  close(texts: readonly string[]): HostResult;
}

export function openEnvelope(app: App, scope: Scope, event: ResultEvent): Envelope {
  const nested = callsUnder(app, scope.sessionKey, event.toolCallId);
  const outer: ToolCall = {
    id: event.toolCallId,
    tool: event.toolName,
    params: event.args,
    scope,
    via: "direct",
    paths: [],
    startedAt: app.now(),
  };
  const known =
    event.toolName === "tool_call" ? nested[0] : recentCalls(app).get(callKey(scope.sessionKey, event.toolCallId));
  const call = known ?? outer;
  const details = asRecord(event.result.details);
  const originals = event.result.content.flatMap((block) => (block.type === "text" ? [block.text] : []));
  return {
    result: {
      call,
      nested,
      command: asString(call.params.command),
      exitCode: asNumber(details.exitCode),
      isError: event.isError ?? false,
      details,
      originals,
      texts: originals,
    },
    close(texts) {
      let next = 0;
      return {
        ...event.result,
        content: event.result.content.map((block) =>
          block.type === "text" ? { ...block, text: texts[next++] ?? "" } : block,
        ),
      };
    },
  };
}
