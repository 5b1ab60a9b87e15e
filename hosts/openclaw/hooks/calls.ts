import { resolvePath } from "../../../core/lib/index.ts";
import { askAfterFault, decide, type Runtime, runStagesSync, startStages } from "../../../core/runtime/index.ts";
import { type Approval, sharedMap, type ToolCall, type Verdict } from "../../../core/sdk.ts";
import { describeCall } from "../rules/tools.ts";
import type { HostApi, ToolCallContext, ToolCallEvent } from "../types.ts";
import { recentCall, rememberCall, rememberOutcome } from "./call-log.ts";
import { withOwnCorpora } from "./corpus.ts";
import { keyOf, scopeOf } from "./scope.ts";
import { keepingReason } from "./unanswered.ts";

const NESTED_ID = /^tool_search_code:(.+):[^:]+:\d+$/;
const outerCalls = sharedMap<{ id: string; via: ToolCall["via"] }>("host.outerCalls", 256);

/** A call's id as it stands in those of its nested calls. The ids of OpenAI's Responses hold a `|`. */
const asParent = (id: string): string =>
  id
    .trim()
    .replace(/[^\w.:-]+/g, "_")
    .slice(0, 120);

/** The real call behind an event, or nothing for a wrapper, whose inner call has an event of its own. */
function unwrap(runtime: Runtime, event: ToolCallEvent, ctx: ToolCallContext): ToolCall | undefined {
  const id = event.toolCallId ?? crypto.randomUUID();
  const outer = runtime.state(outerCalls);
  if (event.toolName === "tool_call" || event.toolKind === "code_mode_exec") {
    outer.set(asParent(id), { id, via: event.toolName === "tool_call" ? "tool_call" : "code_mode" });
    return undefined;
  }

  let scope = scopeOf(runtime, ctx);
  if (scope.origin === "person") scope = scopeOf(runtime, ctx, { isOwner: ctx.requester?.senderIsOwner });
  const facts = describeCall(event.toolName, event.params);
  const paths = [
    ...new Set([...facts.paths, ...(event.derivedPaths ?? [])].map((path) => resolvePath(scope.cwd, path))),
  ];
  const touched = facts.workdir ? resolvePath(scope.cwd, facts.workdir) : paths[0];
  if (touched) scope = runtime.sessions.touch(scope.sessionKey, touched);

  const named = NESTED_ID.exec(id)?.[1];
  const parent = named === undefined ? undefined : (outer.get(named) ?? { id: named, via: "code_mode" as const });
  const [parentId, via] = [parent?.id, parent?.via ?? "direct"] as const;
  return {
    ...facts,
    id,
    tool: event.toolName,
    params: event.params,
    scope,
    via,
    parentId,
    paths,
    startedAt: runtime.now(),
  };
}

function tellingStages(runtime: Runtime, call: ToolCall, ask: Approval): Approval {
  return {
    ...ask,
    onResolution(decision) {
      const answer = decision.startsWith("allow") ? "approved" : decision === "deny" ? "denied" : "held";
      runStagesSync(runtime, (stages) => stages.answered?.(call, answer));
      return ask.onResolution?.(decision);
    },
  };
}

export function registerCallHooks(runtime: Runtime, api: HostApi): void {
  api.on("before_tool_call", async (event, ctx) => {
    let verdict: Verdict = {};
    try {
      const call = unwrap(runtime, event, ctx);
      if (!call) return undefined;
      rememberCall(runtime, call);
      verdict = await decide(runtime, call);
      const widened = withOwnCorpora(runtime, call);
      if (widened) verdict = { ...verdict, params: { ...verdict.params, ...widened } };
      call.rewritten = verdict.params;
      verdict.ask &&= keepingReason(runtime, call, tellingStages(runtime, call, verdict.ask));
    } catch (error) {
      // The host blocks the call when this hook throws.
      runtime.faults.report(error);
      if (runtime.bundle.extensions.some((extension) => extension.failsClosed))
        verdict = askAfterFault(event.toolName, error);
    }
    if (verdict.block !== undefined) return { block: true, blockReason: verdict.block };
    return verdict.ask || verdict.params ? { requireApproval: verdict.ask, params: verdict.params } : undefined;
  });

  api.on("after_tool_call", ({ toolCallId = "", result, error, durationMs }, ctx) => {
    const call = recentCall(runtime, keyOf(ctx), toolCallId);
    if (!call) return undefined;
    rememberOutcome(runtime, call, result);
    const outcome = { result, error, durationMs: durationMs ?? runtime.now() - call.startedAt };
    return startStages(runtime, (stages) => stages.called?.(call, outcome));
  });
}
