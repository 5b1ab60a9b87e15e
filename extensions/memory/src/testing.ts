import type { Runtime } from "../../../core/runtime/index.ts";
import { bindTool, type Scope } from "../../../core/sdk.ts";
import { graphMemory } from "./tool.ts";

/** Calls `graph_memory` as `scope`, and gives the data of its answer or throws its error. */
export function caller(cx: Runtime, scope: Scope = cx.sessions.local()) {
  return async (action: string, params?: unknown): Promise<unknown> => {
    const { details } = await bindTool(graphMemory, cx).call(scope, { action, params });
    if (details.success) return details.data;
    const { type, message } = details.error as { type: string; message: string };
    throw new Error(`${type}: ${message}`);
  };
}

/** `commit` parameters from facts written as `subject relation object`. */
export function facts(...lines: string[]): { triplets: Record<string, string | undefined>[] } {
  const words = lines.map((line) => line.split(" "));
  return { triplets: words.map(([subject, relation, ...object]) => ({ subject, relation, object: object.join(" ") })) };
}
