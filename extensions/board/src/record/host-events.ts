// Host hooks that no other extension needs, and that are therefore not stages.

import type { Cx } from "../../../../core/sdk.ts";
import type { HostApi } from "../../../../hosts/openclaw/types.ts";
import { findConversation } from "../tree/conversations.ts";
import { setPlanState } from "../tree/plan-state.ts";
import { changeNow, readTree } from "../tree/writes.ts";
import { latestRun, record } from "./runs.ts";

/** The model no longer sees its plan after a compaction, and must not see it after a reset. */
export async function loseSight(
  cx: Cx<"db" | "sessions">,
  sessionKey: string,
  cause: "compaction" | "reset",
): Promise<void> {
  if (!(await readTree(cx, sessionKey))) return;
  await changeNow(cx, cx.sessions.get(sessionKey), (tree) => {
    const reset = { focusId: null, afterOrder: findConversation(tree.db, tree.id)?.lastOrder };
    setPlanState(tree, sessionKey, cause === "reset" ? reset : { seenSeq: 0 });
  });
}

export function attachHostEvents(cx: Cx<"db" | "sessions">, api: HostApi): void {
  const contain = (work: () => unknown): Promise<void> => cx.faults.contain(async () => void (await work()));

  api.on("model_call_started", ({ sessionKey = "", runId }) =>
    cx.faults.containSync(() => {
      const run = latestRun(cx, sessionKey);
      if (run?.runId !== runId) return;
      Object.assign(run, { waitingSince: cx.now(), timing: undefined, ended: false });
      const { rootId } = run;
      // A run that the host tries again after `agent_end` is in progress once more.
      record(cx, cx.sessions.get(sessionKey), (tree) => {
        if (rootId && tree.get(rootId)?.status !== "in-progress") tree.update(rootId, { status: "in-progress" });
      });
    }),
  );
  api.on("model_call_ended", ({ sessionKey = "", runId, durationMs, requestPayloadBytes }) => {
    const run = latestRun(cx, sessionKey);
    if (run?.runId === runId) run.timing = { latencyMs: durationMs, rawInputLength: requestPayloadBytes };
  });
  api.on("after_compaction", (_event, { sessionKey }) =>
    contain(() => sessionKey && loseSight(cx, sessionKey, "compaction")),
  );
  api.on("session_end", ({ reason }, { sessionKey }) =>
    contain(() => sessionKey && (reason === "new" || reason === "reset") && loseSight(cx, sessionKey, "reset")),
  );
}
