// What the provider's prompt cache costs, and whether it still holds the conversation.
import { type CacheTerms, type ModelCall, USUAL_CACHE } from "../../../../core/sdk.ts";
import type { Session } from "../history/session.ts";
import type { ContextSettings } from "../settings.ts";
import { raise } from "./recovery.ts";

/** Providers cache nothing shorter than about this. */
const CACHEABLE_TOKENS = 2048;
/** A session's own growth takes over from this guess as its calls add up. */
const USUAL_GROWTH = { tokens: 6000, calls: 10 };
const REMEMBERED_CALLS = 200;

type Lifetime = Pick<ContextSettings, "cacheTtlMinutes">;

export const termsOf = ({ cache }: Session): CacheTerms => cache.terms ?? USUAL_CACHE;

/** The tokens that a call adds to the history. */
export function growthOf({ cache }: Session): number {
  const { tokens, calls } = cache.growth ?? USUAL_GROWTH;
  return tokens / calls;
}

/** `model` is that of the next call, since each model has a cache of its own. */
export function isCacheExpired(session: Session, now: number, { cacheTtlMinutes }: Lifetime, model?: string): boolean {
  const { cache } = session;
  const lifetimeMs = cacheTtlMinutes === undefined ? termsOf(session).lifetimeMs : cacheTtlMinutes * 60_000;
  const isOther = !!model && !!cache.model && model !== cache.model;
  return cache.lastCallAt > 0 && (isOther || now - cache.lastCallAt > Math.max(lifetimeMs, cache.survivedMs));
}

/** Learns from a call's reported usage what the estimate leaves out, and how the cache is doing. */
export function noteCall(session: Session, call: ModelCall, now: number, settings: Lifetime, model?: string): void {
  const { cache, sentTokens } = session;
  const promptTokens = call.input + call.cacheRead + call.cacheWrite;
  if (promptTokens === 0 || sentTokens === undefined) return;
  session.overheadTokens = Math.max(0, promptTokens - sentTokens);
  session.sentTokens = undefined;
  const isSameModel = model === cache.model || !cache.model;
  if (!isSameModel) cache.survivedMs = 0;

  // A hit on the system prompt alone may be owed to another conversation.
  const hit =
    call.cacheRead >= ((cache.lastPromptTokens + Math.min(session.overheadTokens, cache.lastPromptTokens)) / 2) * 0.9;
  // A provider that has never reported a read may not have a cache at all.
  const expected =
    cache.readTokens > 0 && cache.lastPromptTokens >= CACHEABLE_TOKENS && !cache.rewritten && isSameModel;
  const isTelling = cache.lastPromptTokens > session.overheadTokens * 1.5;
  if (expected && hit && isTelling) cache.survivedMs = Math.max(cache.survivedMs, now - cache.lastCallAt);
  if (expected && !hit && !isCacheExpired(session, now, settings)) {
    cache.misses++;
    raise(session.recovery);
  }
  if (cache.lastCallAt > 0 && !cache.rewritten && isSameModel) {
    const { tokens, calls } = cache.growth ?? USUAL_GROWTH;
    const fading = Math.min(1, REMEMBERED_CALLS / calls);
    cache.growth = {
      tokens: tokens * fading + Math.max(0, promptTokens - cache.lastPromptTokens),
      calls: calls * fading + 1,
    };
  }
  cache.promptTokens += promptTokens;
  cache.readTokens += call.cacheRead;
  Object.assign(cache, { lastCallAt: now, lastPromptTokens: promptTokens, rewritten: false, terms: call.cache, model });
}
