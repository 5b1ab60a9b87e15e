// What a model's prompt cache costs: by what the host bills, else by its config, else by the model's family.
import { asNumber, asRecord, DAY_MS, valueAt } from "../../../core/lib/index.ts";
import { type CacheTerms, type HostMessage, USUAL_CACHE } from "../../../core/sdk.ts";
import type { HostConfig } from "../types.ts";
import { agentValue } from "./agents.ts";

const HOUR_MS = 3_600_000;
const ANTHROPIC_LOOK_BACK = 20;
/** A priced model that has reported no cache in this many prompts of a size that any cache would take has none. */
const UNCACHED_CALLS = 4;
const CACHEABLE_TOKENS = 4096;
const FAMILIES: [RegExp, Partial<CacheTerms>][] = [
  [/opus-5[-.]5/, { read: 0.05 }],
  [/fable-5[-.]1/, { read: 0.025 }],
  [/deepseek/, { read: 0.02, write: 1, lifetimeMs: DAY_MS }],
  [/gemini|gpt-(?:4|5(?!\.[6-9]))/, { write: 1 }],
];

export const isLocalProvider = (id: string): boolean => /^(?:ollama|lmstudio|vllm|sglang|llama-?cpp)$/.test(id);

/** What a model's calls have shown so far. Prices are in dollars a token. */
export interface Billed {
  input?: number;
  cacheRead?: number;
  cacheWrite?: number;
  hasCache?: boolean;
  uncachedCalls?: number;
}

export function withCall(known: Billed, message: HostMessage): Billed {
  const usage = asRecord(message.usage);
  const count = (name: string): number => asNumber(usage[name]) ?? 0;
  const price = (name: "input" | "cacheRead" | "cacheWrite"): number | undefined => {
    // An hour's writes have a price of their own.
    const isPlain = count(name) > 0 && !(name === "cacheWrite" && count("cacheWrite1h") > 0);
    return (isPlain && (asNumber(asRecord(usage.cost)[name]) ?? 0) / count(name)) || known[name];
  };
  return {
    ...{ input: price("input"), cacheRead: price("cacheRead"), cacheWrite: price("cacheWrite") },
    hasCache: known.hasCache || count("cacheRead") + count("cacheWrite") > 0,
    uncachedCalls: (known.uncachedCalls ?? 0) + Number(count("input") >= CACHEABLE_TOKENS),
  };
}

export function pricesOf(
  config: HostConfig,
  agentId: string,
  message: HostMessage,
  billed: Billed,
): { cache: CacheTerms; inputPriceUsd?: number } {
  const [provider, model] = [String(message.provider), String(message.model)];
  const listed = config.models?.providers?.[provider]?.models?.find(({ id }) => id === model)?.cost;
  const price = (name: "input" | "cacheRead" | "cacheWrite"): number | undefined =>
    billed[name] ?? ((listed?.[name] ?? 0) / 1e6 || undefined);
  const inputPriceUsd = price("input");
  const share = (name: "cacheRead" | "cacheWrite"): number | undefined =>
    (inputPriceUsd && Number(((price(name) ?? 0) / inputPriceUsd).toFixed(4))) || undefined;
  // A local server keeps its last prompt, and only computing a new one costs anything.
  if (!inputPriceUsd && (isLocalProvider(provider) || message.api === "ollama"))
    return { cache: { read: 0, write: 1, lifetimeMs: DAY_MS } };

  const retention =
    valueAt(config, ["agents", "entries", agentId, "params", "cacheRetention"]) ??
    agentValue(config, agentId, "models", `${provider}/${model}`, "params", "cacheRetention") ??
    agentValue(config, agentId, "params", "cacheRetention");
  const isUncached = retention === "none" || (inputPriceUsd && (billed.uncachedCalls ?? 0) >= UNCACHED_CALLS);
  if (isUncached && !billed.hasCache) return { inputPriceUsd, cache: { read: 1, write: 1, lifetimeMs: 0 } };

  const family = { ...USUAL_CACHE, ...FAMILIES.find(([name]) => name.test(model.toLowerCase()))?.[1] };
  // A price list that names a read and no write has no surcharge for one.
  const write = share("cacheWrite") ?? (listed?.cacheRead ? 1 : family.write);
  const cache = { ...family, read: share("cacheRead") ?? family.read, write };
  if (message.api === "anthropic-messages" || /claude/i.test(model)) {
    const isLong = retention === "long" || (asNumber(asRecord(message.usage).cacheWrite1h) ?? 0) > 0;
    Object.assign(cache, { lookBackBlocks: ANTHROPIC_LOOK_BACK }, isLong && { write: 2, lifetimeMs: HOUR_MS });
  } else if (retention === "long")
    cache.lifetimeMs = Math.max(cache.lifetimeMs, /gemini/.test(model) ? HOUR_MS : DAY_MS);
  return { inputPriceUsd, cache };
}
