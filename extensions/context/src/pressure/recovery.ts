import type { ModelCall } from "../../../../core/sdk.ts";
import type { Recovery, Session } from "../history/session.ts";

const WATCHED_TURNS = 2;
const REREADS_FOR_RESCUE = 2;
const KEPT_FILES = 5;
/** Providers cache nothing shorter than about this. */
const CACHEABLE_TOKENS = 2048;

export function startWatch(recovery: Recovery, watched: string[]): void {
  Object.assign(recovery, { turnsLeft: WATCHED_TURNS, watched, rereads: 0 });
}

/** To `aggressive` at least, while the watch lasts: pressure came straight back, or the cache missed. */
export function raise(recovery: Recovery): void {
  if (recovery.turnsLeft === 0) return;
  recovery.troubled = true;
  if (recovery.bias === "normal") recovery.bias = "aggressive";
}

export function noteRead(recovery: Recovery, path: string): void {
  if (recovery.turnsLeft === 0 || !recovery.watched.includes(path)) return;
  recovery.keep = [...new Set([path, ...recovery.keep])].slice(0, KEPT_FILES);
  if (++recovery.rereads >= REREADS_FOR_RESCUE) Object.assign(recovery, { bias: "rescue", troubled: true });
}

export function endTurn(recovery: Recovery): void {
  if (!recovery.troubled) recovery.bias = recovery.bias === "rescue" ? "aggressive" : "normal";
  recovery.troubled = false;
  recovery.turnsLeft = Math.max(0, recovery.turnsLeft - 1);
}

export function isCacheExpired({ cache }: Session, now: number, ttlMinutes: number): boolean {
  return cache.lastCallAt > 0 && now - cache.lastCallAt > Math.max(ttlMinutes * 60_000, cache.survivedMs);
}

/** Learns from a call's reported usage what the estimate leaves out, and how the cache is doing. */
export function noteCall(session: Session, call: ModelCall, now: number, ttlMinutes: number): void {
  const { cache, sentTokens } = session;
  const promptTokens = call.input + call.cacheRead + call.cacheWrite;
  if (promptTokens === 0 || sentTokens === undefined) return;
  session.overheadTokens = Math.max(0, promptTokens - sentTokens);
  session.sentTokens = undefined;

  const hit = call.cacheRead >= cache.lastPromptTokens / 2;
  // A provider that has never reported a read may not have a cache at all.
  const expected = cache.readTokens > 0 && cache.lastPromptTokens >= CACHEABLE_TOKENS && !cache.rewritten;
  if (expected && hit) cache.survivedMs = Math.max(cache.survivedMs, now - cache.lastCallAt);
  if (expected && !hit && !isCacheExpired(session, now, ttlMinutes)) {
    cache.misses++;
    raise(session.recovery);
  }
  cache.promptTokens += promptTokens;
  cache.readTokens += call.cacheRead;
  Object.assign(cache, { lastCallAt: now, lastPromptTokens: promptTokens, rewritten: false });
}
