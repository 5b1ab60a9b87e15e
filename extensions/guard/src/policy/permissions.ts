import type { Cx, Policy, Scope } from "../../../../core/sdk.ts";
import { budgetsOf, isSpent } from "../budget/budgets.ts";
import { layersOf, onlyObserves } from "../settings.ts";
import { readState } from "../store.ts";
import { namesTool } from "./patterns.ts";

/** A session's mode is what the owner last said there, else the setting. A parent in plan mode binds its subagents. */
export function modeOf(cx: Cx<"db" | "sessions">, own: Scope): "auto" | "plan" {
  const modes = layersOf(cx, own).map(({ scope, settings }) => ({
    chosen: readState(cx, scope.sessionKey, "mode"),
    scope,
    settings,
  }));
  // The owner's choice in a chat also replaces the default of the same agent's subagents.
  const inForce = modes.map(
    ({ scope, settings }, i) =>
      modes.slice(i).find((each) => each.chosen && each.scope.agentId === scope.agentId)?.chosen ?? settings.mode,
  );
  return inForce.includes("plan") ? "plan" : "auto";
}

/** Whether any call of the tool could run. */
function allowsTool(cx: Cx<"db" | "host" | "sessions">, scope: Scope, name: string): boolean {
  const tool = cx.host.tools.describeAsked(name, {});
  if (tool.kind === "write" && modeOf(cx, scope) === "plan") return false;
  return layersOf(cx, scope).every(
    ({ settings: { allowedTools, disallowedTools, block } }) =>
      !namesTool([...disallowedTools, ...block], tool, { wholly: true }) &&
      (!allowedTools || namesTool(allowedTools, tool, { wholly: false })),
  );
}

export function policyOf(cx: Cx<"db" | "host" | "sessions" | "usage">, scope: Scope): Policy {
  const enforces = !onlyObserves(cx, scope);
  return {
    mode: enforces ? modeOf(cx, scope) : "auto",
    allowsTool: (tool) => !enforces || allowsTool(cx, scope, tool),
    budgets: budgetsOf(cx, scope).map((budget) => {
      const { name, unit, used, limit } = budget;
      return { name, unit, used, limit, stopsWork: enforces && isSpent(budget) };
    }),
  };
}
