import { asRecord } from "../../core/lib/index.ts";
import type { ModelRequest, Reply, ScriptedCall } from "./messages.ts";

/** A script's command goes to the background after a second, which a busy machine would make a matter of luck. */
const YIELD_MS = 9000;

export const isCodeMode = ({ tools }: ModelRequest): boolean =>
  tools.some(({ name, parameters }) => name === "exec" && "code" in asRecord(parameters?.properties));

function asScript({ id, name, arguments: args }: ScriptedCall): ScriptedCall {
  if (name === "tool_call") return asScript({ id, name: String(args.id), arguments: asRecord(args.args) });
  const code = `return await ${name}(${JSON.stringify(name === "exec" ? { yieldMs: YIELD_MS, ...args } : args)});`;
  return { id, name: "exec", arguments: { title: `Use ${name}`, code } };
}

/** Calls each tool as a model would: from a script, where Code Mode offers it in no other way. */
export function asOffered(reply: Reply, request: ModelRequest): Reply {
  if (!isCodeMode(request)) return reply;
  const isDirect = ({ name, arguments: args }: ScriptedCall): boolean =>
    name === "exec" ? "code" in args : request.tools.some((tool) => tool.name === name);
  return { ...reply, toolCalls: reply.toolCalls?.map((call) => (isDirect(call) ? call : asScript(call))) };
}
