import type { App } from "../../../core/runtime/runtime.ts";
import { messageOf } from "../../../core/lib/errors.ts";
import type { HostApi } from "../../../core/contract/extension.ts";
import { resolvePath } from "../../../core/lib/paths.ts";
import type { ToolCall, Verdict } from "../../../core/contract/stages.ts";
import { asString, setBounded } from "../../../core/lib/values.ts";
import { callKey, recentCalls, rememberCall, rememberOutcome } from "./call-log.ts";
import type { ToolCallContext, ToolCallEvent } from "../types.ts";
import { keyOf, runStages, scopeOf, startStages } from "./scope.ts";

const NESTED_ID = /^tool_search_code:(.+):[^:]+:\d+$/;
const FILE_TOOLS = new Set(["read", "write", "edit", "ls"]);
const REMEMBERED_WRAPPERS = 256;

function pathsOf({ toolName, params, derivedPaths = [] }: ToolCallEvent, cwd: string): string[] {
  const named = FILE_TOOLS.has(toolName) ? asString(params.path ?? params.file_path) : undefined;
  return [...(named ? [named] : []), ...derivedPaths].map((path) => resolvePath(cwd, path));
}

/** The real call behind an event, or nothing for a wrapper, whose inner call has an event of its own. */
function unwrap(app: App, event: ToolCallEvent, ctx: ToolCallContext): ToolCall | undefined {
  const id = event.toolCallId ?? crypto.randomUUID();
  const wrappers = app.shared("core.toolCallWrappers", () => new Map<string, true>());
  if (event.toolName === "tool_call") setBounded(wrappers, id, true, REMEMBERED_WRAPPERS);
  if (event.toolName === "tool_call" || event.toolKind === "code_mode_exec") return undefined;

  let scope = scopeOf(app, ctx);
  if (scope.origin === "person") scope = scopeOf(app, ctx, { isOwner: ctx.requester?.senderIsOwner });
  const paths = pathsOf(event, scope.cwd);
  const workdir = event.toolName === "exec" ? asString(event.params.workdir) : undefined;
  const touched = workdir ? resolvePath(scope.cwd, workdir) : paths[0];
  if (touched) scope = app.sessions.touch(scope.sessionKey, touched);

  const parentId = NESTED_ID.exec(id)?.[1];
  const via = parentId === undefined ? "direct" : wrappers.has(parentId) ? "tool_call" : "code_mode";
  return { id, tool: event.toolName, params: event.params, scope, via, parentId, paths, startedAt: app.now() };
}

function askAfterFault(tool: string, error: unknown): Verdict {
  const description = `Chela could not check this call (${messageOf(error).slice(0, 120)}), so it needs your approval.`;
  return {
    ask: {
      title: `Run ${tool} unchecked?`,
      description,
      severity: "warning",
      allowedDecisions: ["allow-once", "deny"],
    },
  };
}

/** Runs the `call` stages and joins their verdicts: the first block or question wins, and rewrites add up. */
export async function decide(app: App, call: ToolCall): Promise<Verdict> {
  let joint: Verdict = {};
  for (const { id, stages, failsClosed } of app.extensions) {
    let verdict: Verdict | undefined;
    try {
      verdict = await stages?.call?.(app, call);
    } catch (error) {
      app.faults.report(id, error);
      if (failsClosed) verdict = askAfterFault(call.tool, error);
    }
    if (verdict?.block !== undefined) {
      joint = { block: verdict.block };
      break;
    }
    if (verdict?.ask) joint.ask ??= verdict.ask;
    if (verdict?.params) joint.params = { ...joint.params, ...verdict.params };
    call.rewritten = joint.params;
  }
  await runStages(app, (stages) => stages.decided?.(app, call, joint));
  return joint;
}

export function registerCallHooks(app: App, api: HostApi): void {
  api.on("before_tool_call", async (event, ctx) => {
    let verdict: Verdict = {};
    try {
      const call = unwrap(app, event, ctx);
      if (!call) return undefined;
      rememberCall(app, call);
      verdict = await decide(app, call);
    } catch (error) {
      // The host blocks the call when this hook throws.
      app.faults.report("core", error);
      if (app.extensions.some((extension) => extension.failsClosed)) verdict = askAfterFault(event.toolName, error);
    }
    if (verdict.block !== undefined) return { block: true, blockReason: verdict.block };
    return verdict.ask || verdict.params ? { requireApproval: verdict.ask, params: verdict.params } : undefined;
  });

  api.on("after_tool_call", ({ toolCallId = "", result, error, durationMs }, ctx) => {
    const call = recentCalls(app).get(callKey(keyOf(ctx), toolCallId));
    if (!call) return undefined;
    rememberOutcome(app, call, result);
    const outcome = { result, error, durationMs: durationMs ?? app.now() - call.startedAt };
    return startStages(app, (stages) => stages.called?.(app, call, outcome));
  });
}
