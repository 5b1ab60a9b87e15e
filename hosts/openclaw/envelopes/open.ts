import type { App } from "../../../core/runtime/runtime.ts";
import type { Scope } from "../../../core/contract/scope.ts";
import type { ToolCall, ToolResult } from "../../../core/contract/stages.ts";
import { asNumber, asRecord, asString, setBounded } from "../../../core/lib/values.ts";
import { callKey, callsUnder, recentCalls, rememberOutcome, resultOf, starterOf } from "../hooks/call-log.ts";
import { type Body, plainBody } from "./body.ts";
import { scriptBody } from "./script.ts";
import { toolCallBody } from "./tool-call.ts";
import type { HostResult, ResultEvent } from "../types.ts";

const REMEMBERED_SCRIPTS = 256;

export interface Envelope {
  result: ToolResult;
  /** It is shorter once closed, even with the same texts. */
  repeatsItself?: boolean;
  /** The host's result, with these texts in place of the originals. */
  close(texts: readonly string[]): HostResult;
}

type Opened = Pick<ToolResult, "call" | "nested" | "command" | "startedBy" | "exitCode"> & { body: Body };

function commandOf(app: App, call: ToolCall): string | undefined {
  const { tool, params } = starterOf(app, call) ?? call;
  return tool === "exec" || tool === "bash" ? asString(params.command) : undefined;
}

function openCall(app: App, call: ToolCall, body: Body): Opened {
  // `after_tool_call` says the same, but nothing waits for it, so the first poll could overtake it.
  if (!call.parentId) rememberOutcome(app, call, { details: body.details });
  const exitCode = asNumber(body.details.exitCode);
  return { call, nested: [], command: commandOf(app, call), startedBy: starterOf(app, call), exitCode, body };
}

function openWrapper(app: App, outer: ToolCall, result: HostResult): Opened {
  const named: ToolCall = {
    ...outer,
    tool: asString(asRecord(asRecord(result.details).tool).name) ?? asString(outer.params.id) ?? outer.tool,
    params: asRecord(outer.params.args),
    via: "tool_call",
  };
  const call = callsUnder(app, outer.scope.sessionKey, outer.id).at(-1) ?? named;
  const isOurs = app.family.some(({ tools }) => tools.some(({ name }) => name === call.tool));
  return openCall(app, call, toolCallBody(result, resultOf(app, call), isOurs) ?? plainBody(result));
}

function openScript(app: App, outer: ToolCall, result: HostResult): Opened {
  const { sessionKey } = outer.scope;
  // A script that outlasts its `exec` answers through `wait`, while its calls keep the first id as their parent.
  const waiting = app.shared("core.waitingScripts", () => new Map<string, string[]>());
  const ids = [...(waiting.get(callKey(sessionKey, String(outer.params.runId))) ?? []), outer.id];
  const runId = asString(asRecord(result.details).runId);
  if (runId) setBounded(waiting, callKey(sessionKey, runId), ids, REMEMBERED_SCRIPTS);

  const nested = ids.flatMap((id) => callsUnder(app, sessionKey, id));
  const commands = [...new Set(nested.flatMap((call) => commandOf(app, call) ?? []))];
  const outcomes = nested.map((call) => asRecord(resultOf(app, call).details));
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

function open(app: App, scope: Scope, { toolCallId: id, toolName: tool, args, result }: ResultEvent): Opened {
  const outer: ToolCall = { id, tool, params: args, scope, via: "direct", paths: [], startedAt: app.now() };
  if (tool === "tool_call") return openWrapper(app, outer, result);
  if ((tool === "exec" && "code" in args) || (tool === "wait" && "runId" in args))
    return openScript(app, outer, result);
  return openCall(app, recentCalls(app).get(callKey(scope.sessionKey, id)) ?? outer, plainBody(result));
}

/** Finds the real call and its texts behind whatever the host wrapped them in. */
export function openEnvelope(app: App, scope: Scope, event: ResultEvent): Envelope {
  const { body, ...facts } = open(app, scope, event);
  const { originals, details, shownChars } = body;
  return {
    result: { ...facts, isError: event.isError ?? false, details, shownChars, originals, texts: originals },
    repeatsItself: body.repeatsItself,
    close: (texts) => ({ ...event.result, content: body.content(texts) }),
  };
}
