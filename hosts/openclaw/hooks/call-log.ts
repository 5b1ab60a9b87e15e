import { asRecord, asString } from "../../../core/lib/index.ts";
import { type Cx, sharedMap, type ToolCall } from "../../../core/sdk.ts";

const calls = sharedMap<ToolCall>("host.calls", 256);
const backgrounded = sharedMap<ToolCall>("host.backgrounded", 256);
/** Results are large, and only wanted until their wrapper answers. */
const nestedResults = sharedMap<Record<string, unknown>>("host.nestedResults", 32);

/** Some models number their calls, so an id alone may repeat across sessions. */
export function callKey(sessionKey: string, id: string): string {
  return `${sessionKey}\n${id}`;
}

export function rememberCall({ state }: Cx, call: ToolCall): void {
  state(calls).set(callKey(call.scope.sessionKey, call.id), call);
}

/** A recent real call. Its result arrives in another copy of the plugin, and often without its command. */
export function recentCall({ state }: Cx, sessionKey: string, id: string): ToolCall | undefined {
  return state(calls).peek(callKey(sessionKey, id));
}

/** The calls that a `tool_call` wrapper or a script made, in order. */
export function callsUnder({ state }: Cx, sessionKey: string, parentId: string): ToolCall[] {
  return [...state(calls).values()]
    .filter((call) => call.parentId === parentId && call.scope.sessionKey === sessionKey)
    .reverse();
}

/** Keeps what a later result will lack: a nested call's own result, and which call a background command came from. */
export function rememberOutcome({ state }: Cx, call: ToolCall, result: unknown): void {
  const { sessionKey } = call.scope;
  if (call.parentId) state(nestedResults).set(callKey(sessionKey, call.id), asRecord(result));
  const processId = call.kind === "shell" && asString(asRecord(asRecord(result).details).sessionId);
  if (processId) state(backgrounded).set(callKey(sessionKey, processId), call);
}

/** A nested call's `{ content, details }`, before the host cut it for the middleware. */
export function resultOf({ state }: Cx, call: ToolCall): Record<string, unknown> {
  return state(nestedResults).get(callKey(call.scope.sessionKey, call.id)) ?? {};
}

/** The `exec` call whose command a `process` call is about. */
export function starterOf({ state }: Cx, { kind, params, scope }: ToolCall): ToolCall | undefined {
  return kind === "process" ? state(backgrounded).get(callKey(scope.sessionKey, String(params.sessionId))) : undefined;
}
