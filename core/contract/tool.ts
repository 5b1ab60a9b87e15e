import type { Static, TObject } from "@sinclair/typebox";
import { messageOf } from "../lib/errors.ts";
import type { Awaitable } from "../lib/values.ts";
import { firstMismatch } from "./schema.ts";
import type { Scope } from "./scope.ts";

export interface ToolAnswer {
  /** What the model reads. */
  text: string;
  /** The whole answer as data: Code Mode scripts read nothing else. */
  details: Record<string, unknown>;
  /** False for a refusal that still has details. Omitted means true. */
  ok?: boolean;
}

/** Defined once, and served to the host, `chela call` and MCP. */
export interface ToolDefinition<Needs, Schema extends TObject = TObject> {
  name: string;
  description: string;
  parameters: Schema;
  /** In every request, instead of behind the host's tool search. Its schema is then paid for each time. */
  direct?: boolean;
  /** It changes nothing that the user owns. */
  readOnly?: boolean;
  /** A throw becomes a failed answer with the error's message. */
  run: (cx: Needs, scope: Scope, args: Static<Schema>, signal?: AbortSignal) => Awaitable<ToolAnswer>;
}

/** A tool with what it needs. */
export interface Tool extends Omit<ToolDefinition<never>, "run"> {
  /** Checks the arguments and runs it. Never throws. */
  call(scope: Scope, args: unknown, signal?: AbortSignal): Promise<Required<ToolAnswer>>;
}

export function defineTool<Needs, Schema extends TObject>(tool: ToolDefinition<Needs, Schema>): ToolDefinition<Needs> {
  return tool as unknown as ToolDefinition<Needs>;
}

export function failedAnswer(message: string): Required<ToolAnswer> {
  return { ok: false, text: message, details: { status: "error", error: message } };
}

export function bindTool<Needs>({ run, ...tool }: ToolDefinition<Needs>, cx: Needs): Tool {
  const call: Tool["call"] = async (scope, args, signal) => {
    try {
      const problem = firstMismatch(tool.parameters, args);
      if (problem) {
        const field = problem.path.join(".") || "arguments";
        return failedAnswer(`${field}: ${problem.message}. Call it as ${signatureOf(tool)}.`);
      }
      return { ok: true, ...(await run(cx, scope, args as Record<string, unknown>, signal)) };
    } catch (error) {
      return failedAnswer(messageOf(error));
    }
  };
  return { ...tool, call };
}

export function signatureOf({ name, parameters }: Pick<Tool, "name" | "parameters">): string {
  const fields = Object.keys(parameters.properties).map((key) =>
    parameters.required?.includes(key) ? key : `${key}?`,
  );
  return `${name}({${fields.join(", ")}})`;
}
