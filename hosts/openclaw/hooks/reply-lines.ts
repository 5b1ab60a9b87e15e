// Lines under a reply. A chat app shows the payload and web chat the stored message, so each is given them.
import { textOf } from "../../../core/lib/index.ts";
import { type Runtime, runStagesSync } from "../../../core/runtime/index.ts";
import { type HostMessage, type Reply, type Scope, sharedMap, WEB_CHAT } from "../../../core/sdk.ts";
import type { HostApi } from "../types.ts";

/** The host knows a silent reply by its text. */
const SILENT = /^\W*(?:NO_REPLY|HEARTBEAT_OK|ANNOUNCE_SKIP|REPLY_SKIP)\b|\b(?:NO_REPLY|HEARTBEAT_OK)\W*$/;
const given = sharedMap<string[]>("host.replyLines", 1000);

/** A run can have several replies, and says each line once. */
function linesFor(runtime: Runtime, scope: Scope, reply: Reply): string[] {
  if (!reply.text.trim() || SILENT.test(reply.text)) return [];
  const key = `${scope.sessionKey}\n${scope.runId}\n${reply.isStored}`;
  const said = runtime.state(given).get(key) ?? [];
  const lines = runStagesSync(runtime, (stages) => stages.replyLine?.(scope, reply))
    .flatMap((text) => text.split("\n"))
    .filter((line) => !said.includes(line) && !reply.text.includes(line));
  if (lines.length > 0) runtime.state(given).set(key, [...said, ...lines]);
  return lines;
}

/** A copy of a final reply with its lines, when it has any. */
export function withLines(runtime: Runtime, scope: Scope, message: HostMessage): HostMessage | undefined {
  const { role, stopReason, content } = message;
  if (role !== "assistant" || stopReason !== "stop" || !Array.isArray(content)) return undefined;
  const lines = linesFor(runtime, scope, { text: textOf(content), isStored: true });
  if (lines.length === 0) return undefined;
  const at = content.findLastIndex((block) => block.type === "text");
  return { ...message, content: content.with(at, { ...content[at], text: [content[at].text, ...lines].join("\n\n") }) };
}

export function registerReplyLines(runtime: Runtime, api: HostApi): void {
  if (!runtime.bundle.extensions.some(({ stages }) => stages?.replyLine)) return;
  api.on("reply_payload_sending", ({ payload, kind, channel, sessionKey }) => {
    if (kind !== "final" || !sessionKey || channel === WEB_CHAT) return undefined;
    const lines = linesFor(runtime, runtime.sessions.get(sessionKey), { text: payload.text ?? "", isStored: false });
    return lines.length > 0 ? { payload: { ...payload, text: [payload.text, ...lines].join("\n\n") } } : undefined;
  });
}
