// Continues a conversation that waited. The host's own wake-up is a heartbeat, which has another chat, prompt and meter.
import { EventEmitter, on } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { processWide } from "../../core/lib/index.ts";
import { type Cx, sharedMap, type Waiter } from "../../core/sdk.ts";
import { sendToChat } from "./outbound.ts";
import { readKey } from "./rules/keys.ts";
import { runTurn } from "./subagents.ts";
import type { HostApi } from "./types.ts";

/** After it has rewritten a transcript, the host fails the session's next runs for a moment. */
const REBUILDING = /projection is rebuilding/i;
const ATTEMPTS = 6;
const RETRY_MS = 500;

interface Wake {
  sessionKey: string;
  message: string;
  waiter: Waiter;
}

/** A run started by a tool or a command loses its authority when that ends, so a service starts them all. */
const requests = processWide("wakes", () => new EventEmitter<Record<string, [Wake]>>());

/** By run, until it begins. The host takes such a turn for a person's. */
export const wokenRuns = sharedMap<Waiter>("host.wokenRuns", 500);

export function wake(api: HostApi, sessionKey: string, message: string, waiter?: Waiter): void {
  if (waiter && requests.emit(api.id, { sessionKey, message, waiter })) return;
  const { system } = api.runtime;
  const { agentId } = readKey(sessionKey);
  system.enqueueSystemEvent(message, { sessionKey });
  // The host runs an immediate wake from a hook even for an agent whose heartbeat is off.
  system.requestHeartbeat({ source: "hook", intent: "immediate", reason: "hook:chela", agentId, sessionKey });
}

async function resume(cx: Cx, api: HostApi, request: Wake, attempt = 1): Promise<void> {
  const { sessionKey, message, waiter } = request;
  const idempotencyKey = crypto.randomUUID();
  cx.state(wokenRuns).set(idempotencyKey, waiter);
  const answer = await runTurn(api, { sessionKey, message, idempotencyKey });
  const neverBegan = cx.state(wokenRuns).delete(idempotencyKey);
  if ("error" in answer && (neverBegan || REBUILDING.test(answer.error))) {
    if (attempt === ATTEMPTS) throw new Error(`a conversation could not be continued: ${answer.error}`);
    await sleep(attempt ** 2 * RETRY_MS);
    return resume(cx, api, request, attempt + 1);
  }
  // The host would deliver to whoever wrote last in the session. Web chat shows the stored reply by itself.
  if ("text" in answer && answer.text && waiter.route) await sendToChat(api, waiter.route, { text: answer.text });
}

/** Returns how to stop. */
export function serveWakes(cx: Cx, api: HostApi): () => void {
  const stop = new AbortController();
  const loop = async (): Promise<void> => {
    for await (const [request] of on(requests, api.id, stop)) cx.faults.background(resume(cx, api, request));
  };
  // It ends only by being stopped.
  loop().catch(() => {});
  return () => stop.abort();
}
