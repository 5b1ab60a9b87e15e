import { clipLine, messageOf, nearest, UsageError } from "../../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../../core/sdk.ts";
import { openMemory } from "../access.ts";
import { turnOf } from "../turn/state.ts";
import { refusalToStore } from "../turn/suspect.ts";
import { type Action, type ActionNeeds, formOf, LIMITS_PER_TURN, problemWith, withoutNulls } from "./action.ts";
import { factActions } from "./facts.ts";
import { observationActions } from "./observations.ts";
import { personaActions } from "./persona.ts";
import { taskActions } from "./tasks.ts";
import { workingActions } from "./working.ts";

const ACTIONS = new Map<string, Action>(
  Object.entries({ ...factActions, ...observationActions, ...personaActions, ...taskActions, ...workingActions }),
);

export type Outcome =
  | { success: true; data: unknown }
  | { success: false; error: { type: "validation_error" | "execution_error"; message: string } };

const invalid = (message: string): Outcome => ({ success: false, error: { type: "validation_error", message } });

function spend(cx: Cx, scope: Scope, { allowance }: Action): () => void {
  const calls = scope.local ? {} : turnOf(cx, scope).calls;
  const [used, limit] = [calls[allowance] ?? 0, LIMITS_PER_TURN[allowance]];
  if (used >= limit)
    throw new Error(
      `This turn has used its limit of ${limit} ${allowance} call${limit > 1 ? "s" : ""}. Nothing was done. The limit resets next turn.`,
    );
  calls[allowance] = used + 1;
  return () => {
    calls[allowance] = (calls[allowance] ?? 1) - 1;
  };
}

/** Runs one `graph_memory` action. Never throws. A wrong call is answered with the right form, and costs no allowance. */
export async function runAction(cx: ActionNeeds, scope: Scope, name: string, given: unknown = {}): Promise<Outcome> {
  if (name === "help")
    return { success: true, data: [...ACTIONS].map(([each, { params }]) => `${each}${formOf(params)}`) };
  const chosen = ACTIONS.get(name);
  if (!chosen) {
    const names = [...ACTIONS.keys()];
    return invalid(
      `There is no action "${clipLine(name, 40)}". Did you mean ${nearest(name, names)}? The actions are: ${names.join(", ")}.`,
    );
  }
  const wrong = (problem: string): Outcome =>
    invalid(`${problem}. Call it as {action: "${name}", params: ${formOf(chosen.params)}}.`);
  const params = withoutNulls(given);
  const problem = problemWith(chosen.params, params);
  if (problem) return wrong(problem);
  let refund: (() => void) | undefined;
  try {
    const refusal = refusalToStore(cx, scope, name, params);
    if (refusal) throw new Error(refusal);
    refund = spend(cx, scope, chosen);
    return { success: true, data: await chosen.run(openMemory(cx, scope), params as never, cx) };
  } catch (error) {
    if (!(error instanceof UsageError))
      return { success: false, error: { type: "execution_error", message: messageOf(error) } };
    refund?.();
    return wrong(error.message);
  }
}
