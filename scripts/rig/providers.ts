import type { Api } from "./messages.ts";

/** The host's behaviour hangs on real ids: thinking, Code Mode, cache markers and how history is replayed. */
export const MODELS = {
  anthropic: "anthropic/claude-opus-5-5",
  openai: "openai/gpt-5.6-sol",
  google: "google/gemini-3.1-pro-preview",
  ollama: "ollama/qwen3",
};

export type Provider = keyof typeof MODELS;

const ROUTES: Record<Provider, { api: Api; path: string }> = {
  anthropic: { api: "anthropic-messages", path: "" },
  openai: { api: "openai-responses", path: "/v1" },
  google: { api: "google-generative-ai", path: "/v1beta" },
  ollama: { api: "ollama", path: "" },
};

/** A model as the host's config describes it. `serverWindow` is what its server really takes, where that differs. */
export type ModelConfig = { contextWindow?: number; serverWindow?: number } & Record<string, unknown>;

/** The host's `models.providers` for these models, which are named `provider/id`, or `id` alone for the `rig` provider. */
export function providersFor(
  origin: string,
  models: Record<string, ModelConfig>,
  contextWindow: number,
): Record<string, unknown> {
  const providers: Record<string, { baseUrl: string; apiKey: string; api: Api; models: unknown[] }> = {};
  for (const [name, { serverWindow: _, ...model }] of Object.entries(models)) {
    const [provider, id] = (name.includes("/") ? name : `rig/${name}`).split("/") as [string, string];
    const { api, path } = ROUTES[provider as Provider] ?? { api: "openai-completions", path: "/v1" };
    // The host knows the window of a real model, and takes another only from `contextTokens`.
    const usual =
      provider === "rig"
        ? { compat: { supportsUsageInStreaming: true } }
        : { reasoning: true, input: ["text", "image"], contextTokens: model.contextWindow ?? contextWindow };
    providers[provider] ??= { baseUrl: origin + path, apiKey: "unused", api, models: [] };
    providers[provider].models.push({ id, name: id, contextWindow, maxTokens: 8192, ...usual, ...model });
  }
  return providers;
}
