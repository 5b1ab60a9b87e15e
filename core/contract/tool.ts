import type { Static, TObject } from "@sinclair/typebox";
import type { App } from "../runtime/runtime.ts";
import { messageOf } from "../lib/errors.ts";
import type { Awaitable } from "./extension.ts";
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
export interface Tool<Schema extends TObject = TObject> {
  name: string;
  description: string;
  parameters: Schema;
  /** In every request, instead of behind the host's tool search. Its schema is then paid for each time. */
  direct?: boolean;
  /** It changes nothing that the user owns. */
  readOnly?: boolean;
  /** A throw becomes a failed answer with the error's message. */
  run(app: App, scope: Scope, args: Static<Schema>, signal?: AbortSignal): Awaitable<ToolAnswer>;
}

export function defineTool<Schema extends TObject>(tool: Tool<Schema>): Tool {
  return tool as unknown as Tool;
}

export function failedAnswer(message: string): Required<ToolAnswer> {
  return { ok: false, text: message, details: { status: "error", error: message } };
}

/** Checks the arguments and runs the tool. Never throws. */
export async function runTool(
  app: App,
  scope: Scope,
  tool: Tool,
  args: unknown,
  signal?: AbortSignal,
): Promise<Required<ToolAnswer>> {
  try {
    const problem = firstMismatch(tool.parameters, args);
    if (problem) {
      const field = problem.path.join(".") || "arguments";
      return failedAnswer(`${field}: ${problem.message}. Call it as ${signatureOf(tool)}.`);
    }
    return { ok: true, ...(await tool.run(app, scope, args as Record<string, unknown>, signal)) };
  } catch (error) {
    return failedAnswer(messageOf(error));
  }
}

export function signatureOf({ name, parameters }: Tool): string {
  const fields = Object.keys(parameters.properties).map((key) =>
    parameters.required?.includes(key) ? key : `${key}?`,
  );
  return `${name}({${fields.join(", ")}})`;
}
