import { asNumber, asRecord, asString } from "../../../core/lib/index.ts";
import type { Runtime } from "../../../core/runtime/index.ts";
import { type Scope, sharedMap, type ToolCall, type ToolResult } from "../../../core/sdk.ts";
import { callKey, callsUnder, recentCall, rememberOutcome, resultOf, starterOf } from "../hooks/call-log.ts";
import { describeCall, describeRecorded } from "../rules/tools.ts";
import type { HostResult, ResultEvent } from "../types.ts";
import { type Body, plainBody } from "./body.ts";
import { scriptBody } from "./script.ts";
import { toolCallBody } from "./tool-call.ts";

const waitingScripts = sharedMap<string[]>("host.waitingScripts", 256);

export interface Envelope {
  result: ToolResult;
  /** It is shorter once closed, even with the same texts. */
  repeatsItself?: boolean;
  /** The host's result, with these texts in place of the originals. */
  close(texts: readonly string[]): HostResult;
}

type Opened = Pick<ToolResult, "call" | "nested" | "command" | "startedBy" | "exitCode"> & { body: Body };

function commandOf(runtime: Runtime, call: ToolCall): string | undefined {
  return (starterOf(runtime, call) ?? call).command;
}

function openCall(runtime: Runtime, call: ToolCall, body: Body): Opened {
  // `after_tool_call` says the same, but nothing waits for it, so the first poll could overtake it.
  if (!call.parentId) rememberOutcome(runtime, call, { details: body.details });
  const exitCode = asNumber(body.details.exitCode);
  return { call, nested: [], command: commandOf(runtime, call), startedBy: starterOf(runtime, call), exitCode, body };
}

function openWrapper(runtime: Runtime, outer: ToolCall, result: HostResult): Opened {
  const tool = asString(asRecord(asRecord(result.details).tool).name) ?? asString(outer.params.id) ?? outer.tool;
  const params = asRecord(outer.params.args);
  const named: ToolCall = { ...outer, ...describeCall(tool, params), paths: [], tool, params, via: "tool_call" };
  const call = callsUnder(runtime, outer.scope.sessionKey, outer.id).at(-1) ?? named;
  const isOurs = runtime.bundle.family().some(({ tools }) => tools.some(({ name }) => name === call.tool));
  return openCall(runtime, call, toolCallBody(result, resultOf(runtime, call), isOurs) ?? plainBody(result));
}

function openScript(runtime: Runtime, outer: ToolCall, result: HostResult): Opened {
  const { sessionKey } = outer.scope;
  // A script that outlasts its `exec` answers through `wait`, while its calls keep the first id as their parent.
  const waiting = runtime.state(waitingScripts);
  const ids = [...(waiting.get(callKey(sessionKey, String(outer.params.runId))) ?? []), outer.id];
  const runId = asString(asRecord(result.details).runId);
  if (runId) waiting.set(callKey(sessionKey, runId), ids);

  const nested = ids.flatMap((id) => callsUnder(runtime, sessionKey, id));
  const commands = [...new Set(nested.flatMap((call) => commandOf(runtime, call) ?? []))];
  const outcomes = nested.map((call) => asRecord(resultOf(runtime, call).details));
  const exitCodes = outcomes.flatMap(({ exitCode }) => asNumber(exitCode) ?? []);
  const outputs = outcomes.flatMap(({ aggregated }) => asString(aggregated) ?? []);
  return {
    call: { ...outer, via: "code_mode" },
    nested,
    command: commands.join("\n") || undefined,
    exitCode: exitCodes.findLast((code) => code !== 0) ?? exitCodes.at(-1),
    body: scriptBody(result, outputs) ?? plainBody(result),
  };
}

function open(runtime: Runtime, scope: Scope, { toolCallId: id, toolName: tool, args, result }: ResultEvent): Opened {
  const outer: ToolCall = {
    ...describeRecorded(tool, args),
    id,
    tool,
    params: args,
    scope,
    via: "direct",
    paths: [],
    startedAt: runtime.now(),
  };
  if (tool === "tool_call") return openWrapper(runtime, outer, result);
  if (outer.kind === "script") return openScript(runtime, outer, result);
  return openCall(runtime, recentCall(runtime, scope.sessionKey, id) ?? outer, plainBody(result));
}

/** Finds the real call and its texts behind whatever the host wrapped them in. */
export function openEnvelope(runtime: Runtime, scope: Scope, event: ResultEvent): Envelope {
  const { body, ...facts } = open(runtime, scope, event);
  const { originals, details, shownChars } = body;
  return {
    result: { ...facts, isError: event.isError ?? false, details, shownChars, originals, texts: originals },
    repeatsItself: body.repeatsItself,
    close: (texts) => ({ ...event.result, content: body.content(texts) }),
  };
}
