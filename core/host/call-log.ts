import type { App } from "../app.ts";
import type { ToolCall } from "../stages.ts";
import { setBounded } from "../values.ts";

const REMEMBERED_CALLS = 256;

/** Recent real calls. A result arrives in another copy of the plugin, and often without its command. */
export function recentCalls(app: App): Map<string, ToolCall> {
  return app.shared("core.calls", () => new Map());
}

/** Some models number their calls, so an id alone may repeat across sessions. */
export function callKey(sessionKey: string, id: string): string {
  return `${sessionKey}\n${id}`;
}

export function rememberCall(app: App, call: ToolCall): void {
  setBounded(recentCalls(app), callKey(call.scope.sessionKey, call.id), call, REMEMBERED_CALLS);
}

/** The calls that a `tool_call` wrapper or a script made, in order. */
export function callsUnder(app: App, sessionKey: string, parentId: string): ToolCall[] {
  return [...recentCalls(app).values()].filter(
    (call) => call.parentId === parentId && call.scope.sessionKey === sessionKey,
  );
}
