import type { App } from "../../../core/runtime/runtime.ts";
import type { ToolCall } from "../../../core/contract/stages.ts";
import { asRecord, asString, setBounded } from "../../../core/lib/values.ts";

const REMEMBERED_CALLS = 256;
/** Results are large, and only wanted until their wrapper answers. */
const REMEMBERED_RESULTS = 32;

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

function nestedResults(app: App): Map<string, unknown> {
  return app.shared("core.nestedResults", () => new Map());
}

function backgrounded(app: App): Map<string, ToolCall> {
  return app.shared("core.backgrounded", () => new Map());
}

/** Keeps what a later result will lack: a nested call's own result, and which call a background command came from. */
export function rememberOutcome(app: App, call: ToolCall, result: unknown): void {
  const { sessionKey } = call.scope;
  if (call.parentId) setBounded(nestedResults(app), callKey(sessionKey, call.id), result, REMEMBERED_RESULTS);
  const processId = call.tool === "exec" && asString(asRecord(asRecord(result).details).sessionId);
  if (processId) setBounded(backgrounded(app), callKey(sessionKey, processId), call, REMEMBERED_CALLS);
}

/** A nested call's `{ content, details }`, before the host cut it for the middleware. */
export function resultOf(app: App, call: ToolCall): Record<string, unknown> {
  return asRecord(nestedResults(app).get(callKey(call.scope.sessionKey, call.id)));
}

/** The `exec` call whose command a `process` call is about. */
export function starterOf(app: App, { tool, params, scope }: ToolCall): ToolCall | undefined {
  return tool === "process" ? backgrounded(app).get(callKey(scope.sessionKey, String(params.sessionId))) : undefined;
}
