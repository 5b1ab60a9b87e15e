// Where no prompt can be shown, the host tells the model only that approval is unavailable, and runs no middleware.
import { type Approval, type Cx, type HostMessage, sharedMap, type ToolCall } from "../../../core/sdk.ts";
import { callKey } from "./call-log.ts";

const UNAVAILABLE = /Plugin approval unavailable[^"\n\\]*/g;
const reasons = sharedMap<string[]>("host.unanswered", 256);

/** The same question, which keeps its `timeoutReason` for the result when it cannot be put. */
export function keepingReason(cx: Cx, { scope, id, parentId }: ToolCall, ask: Approval): Approval {
  const key = callKey(scope.sessionKey, parentId ?? id);
  return {
    ...ask,
    onResolution(decision) {
      if (decision === "cancelled" && ask.timeoutReason)
        cx.state(reasons).set(key, [...(cx.state(reasons).get(key) ?? []), ask.timeoutReason]);
      return ask.onResolution?.(decision);
    },
  };
}

/** In place, since the running turn reads these very blocks, and only a copy would reach the transcript. */
export function explainUnanswered(cx: Cx, sessionKey: string, { role, toolCallId, content }: HostMessage): void {
  const key = callKey(sessionKey, String(toolCallId));
  const held = role === "toolResult" && cx.state(reasons).get(key);
  const block = held && Array.isArray(content) && content.findLast(({ type }) => type === "text");
  if (!held || !block) return;
  cx.state(reasons).delete(key);
  block.text = [block.text.replace(UNAVAILABLE, "Held for the owner"), ...held].join("\n");
}
