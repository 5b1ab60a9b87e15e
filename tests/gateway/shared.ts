import { readdirSync } from "node:fs";
import { startWithChela } from "../../scripts/rig/chela.ts";
import { merge } from "../../scripts/rig/gateway.ts";

async function start() {
  let options = {};
  for (const file of readdirSync(new URL("./config", import.meta.url))) {
    const { default: part } = await import(new URL(`./config/${file}`, import.meta.url).href);
    options = merge(options, typeof part === "function" ? await part() : part);
  }
  return startWithChela(options);
}

/** The one gateway that all files here share. Each file under `config/` adds the agents and settings of its topic. */
export function sharedGateway() {
  globalThis[Symbol.for("chela.test.gateway")] ??= start();
  return globalThis[Symbol.for("chela.test.gateway")];
}

/** A conversation that no other test has used. Agent `main` has Code Mode off, and `coder` has it on. */
export const newSession = (agent = "main") => `agent:${agent}:test-${crypto.randomUUID().slice(0, 8)}`;

/** A scripted reply that calls one visible tool. */
export const call = (name, args) => ({ toolCalls: [{ name, arguments: args }] });

/** The same for a tool behind the host's tool search. */
export const callHidden = (id, args) => call("tool_call", { id, args });

/** A scripted reply that runs a Code Mode script. */
export const runScript = (code) => call("exec", { title: "Run a script", code });
