import { LRUCache } from "lru-cache";
import { messageOf } from "./errors.ts";
import { processWide } from "./process-wide.ts";
import { clip } from "./text/clip.ts";
import { redactSecrets } from "./text/redact.ts";
import { asRecord } from "./values.ts";

const BATCH = 64;
const MAX_CHARS = 2000;
const CACHED_VECTORS = 5000;
/** After a failure, so that a hung endpoint costs one time-out and not one for each result. */
const REST_MS = 30_000;

/** Plain data, so that it can go to a worker thread. */
export interface Endpoint {
  url: string;
  model: string;
  apiKey?: string;
  timeoutSeconds: number;
}

// In memory only: a vector gives away much of its text.
const vectors = processWide("embeddings", () => new LRUCache<string, Float32Array>({ max: CACHED_VECTORS }));
const failures = processWide(
  "embeddings.failures",
  () => new LRUCache<string, { until: number; error: Error }>({ max: 20 }),
);

async function request(
  { url, model, apiKey }: Endpoint,
  input: string[],
  signal: AbortSignal,
): Promise<Float32Array[]> {
  const target = new URL(url);
  target.pathname = target.pathname.replace(/(?:\/embeddings)?\/*$/, "/embeddings");
  const response = await fetch(target, {
    method: "POST",
    headers: { "content-type": "application/json", ...(apiKey ? { authorization: `Bearer ${apiKey}` } : {}) },
    body: JSON.stringify({ model, input }),
    redirect: "error",
    signal,
  });
  // An error's body may quote the key or the texts, so it is not shown.
  const body = await response.text();
  if (!response.ok) throw new Error(`status ${response.status}`);
  const { data } = asRecord(JSON.parse(body));
  const rows = new Map((Array.isArray(data) ? data : []).map((row, place) => [row?.index ?? place, row?.embedding]));
  return input.map((_, index) => {
    const numbers: unknown = rows.get(index);
    if (!Array.isArray(numbers) || numbers.length === 0 || !numbers.every(Number.isFinite))
      throw new Error("its reply lacks a vector for each text");
    const length = Math.hypot(...numbers) || 1;
    return Float32Array.from(numbers, (each) => each / length);
  });
}

async function embed(endpoint: Endpoint, texts: string[]): Promise<Float32Array[]> {
  const keyOf = (text: string): string => `${endpoint.url}\n${endpoint.model}\n${text}`;
  const found = new Map(texts.map((text) => [text, vectors.get(keyOf(text))]));
  const missing = [...found.keys()].filter((text) => !found.get(text));
  const signal = AbortSignal.timeout(Math.ceil(endpoint.timeoutSeconds * 1000));
  for (let at = 0; at < missing.length; at += BATCH) {
    const batch = missing.slice(at, at + BATCH);
    for (const [index, vector] of (await request(endpoint, batch, signal)).entries()) {
      const text = batch[index] as string;
      found.set(text, vector);
      vectors.set(keyOf(text), vector);
    }
  }
  const all = texts.map((text) => found.get(text) as Float32Array);
  if (all.some(({ length }) => length !== all[0]?.length)) {
    vectors.clear();
    throw new Error("its vectors differ in length");
  }
  return all;
}

/** The cosine of each text with the query, from an OpenAI-compatible endpoint. Secrets are redacted first. */
export async function similarities(endpoint: Endpoint, query: string, texts: readonly string[]): Promise<number[]> {
  const name = JSON.stringify(endpoint);
  const failure = failures.get(name);
  if (failure && failure.until > Date.now()) throw failure.error;
  // OpenAI refuses an empty input.
  const inputs = [query, ...texts].map((text) => clip(redactSecrets(text), MAX_CHARS).trim() || "-");
  try {
    const [asked, ...rest] = await embed(endpoint, inputs);
    return rest.map((vector) => vector.reduce((sum, each, index) => sum + each * (asked?.[index] ?? 0), 0));
  } catch (cause) {
    const error = new Error(`the embeddings endpoint failed (${messageOf(cause)}), so only words are matched`, {
      cause,
    });
    failures.set(name, { until: Date.now() + REST_MS, error });
    throw error;
  }
}
