import { readdirSync } from "node:fs";
import { startWithChela } from "../../scripts/rig/chela.ts";
import { merge } from "../../scripts/rig/gateway.ts";
import { bindingFor } from "../../scripts/rig/telegram.ts";

let started = null;

async function start() {
  let options = {};
  for (const file of readdirSync(new URL("./config", import.meta.url))) {
    const { default: part } = await import(new URL(`./config/${file}`, import.meta.url).href);
    options = merge(options, typeof part === "function" ? await part() : part);
  }
  const agents = Object.keys(options.config.agents.entries).filter((id) => id !== "main");
  started = await startWithChela(merge(options, { config: { bindings: agents.map(bindingFor) } }));
  return started;
}

/** The one gateway that all files here share. Each file under `config/` adds the agents and settings of its topic. */
export function sharedGateway() {
  globalThis[Symbol.for("chela.test.gateway")] ??= start();
  return globalThis[Symbol.for("chela.test.gateway")];
}

/**
 * A conversation that no other test has used, as users have them: `play` reaches it through Telegram, in a group's
 * topic. Unless an agent's config says otherwise, it is Claude with thinking and Code Mode. Agent `direct` has neither.
 */
export function newSession(agent = "main") {
  const chat = started.telegram.newTopic(agent);
  started.routes.set(chat.sessionKey, chat);
  return chat.sessionKey;
}

/** The same in web chat, where each conversation of the owner's is private. */
export const webSession = (agent = "main") => `agent:${agent}:test-${crypto.randomUUID().slice(0, 8)}`;

/** A scripted reply that calls one tool. In Code Mode the model does so from a script, unless the tool is direct. */
export const call = (name, args) => ({ toolCalls: [{ name, arguments: args }] });

/** The same for a tool behind the host's tool search. */
export const callHidden = (id, args) => call("tool_call", { id, args });

/** A scripted reply that runs a Code Mode script. */
export const runScript = (code) => call("exec", { title: "Run a script", code });
