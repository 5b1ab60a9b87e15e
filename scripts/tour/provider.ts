import type { GatewayOptions } from "../rig/gateway.ts";

const PROVIDER_VARIABLE = /_(?:API_KEY|OAUTH_TOKEN|BASE_URL)$/;

/** Runs the tour on the user's model. Keys come from the environment, since their own OpenClaw is never read. */
export function providerOptions(model: string, baseUrl?: string): GatewayOptions {
  const [, provider, id] = /^([^/]+)\/(.+)$/.exec(model) ?? [];
  if (!provider || !id) throw new Error(`--model takes PROVIDER/MODEL, not "${model}"`);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => PROVIDER_VARIABLE.test(name)));
  const apiKey = env[`${provider.toUpperCase().replaceAll("-", "_")}_API_KEY`] ?? "none";
  const endpoint = { baseUrl, apiKey, api: "openai-completions", models: [{ id, name: id }] };
  // Codex would keep tool output to itself, and the tour would have nothing to show.
  const defaults = { model: { primary: model }, models: { [model]: { agentRuntime: { id: "openclaw" } } } };
  return {
    env,
    config: { agents: { defaults }, ...(baseUrl ? { models: { providers: { [provider]: endpoint } } } : {}) },
  };
}
