import { UsageError } from "../../../../core/lib/index.ts";
import type { Cx, HostChange, SetupContext } from "../../../../core/sdk.ts";
import { readState } from "../store.ts";
import { budgetsOf } from "./budgets.ts";

export async function offerBudget(
  cx: Cx<"db" | "host" | "sessions" | "usage">,
  { flags, ask, say }: SetupContext,
): Promise<HostChange[]> {
  let amount = flags.dailyBudgetUsd;
  const chosen = readState(cx, "gateway", "dailyUsd");
  if (amount !== undefined && chosen !== undefined && Number(chosen) !== amount)
    throw new UsageError(
      `The daily budget was set to ${chosen} by command, which wins over the settings. Change it with "openclaw ${cx.pluginId} budget set dailyUsd ${amount}".`,
    );
  if (amount === undefined) {
    if (chosen !== undefined || budgetsOf(cx, cx.sessions.local()).length > 0) return [];
    const answer = (await ask("Stop the agents after how many dollars a day? (none for no limit)", "none")).trim();
    if (/^(?:none|no?|off|0|)$/i.test(answer)) {
      say(`No budget is set. "/${cx.pluginId} budget 5" sets one at any time.`);
      return [];
    }
    amount = Number(answer.replace(/^\$/, ""));
    if (!(Number.isFinite(amount) && amount > 0))
      throw new UsageError(`"${answer}" is not an amount of dollars, such as 10 or 2.50.`);
  }
  return [
    {
      path: [...cx.host.config.ownPath, "guard", "dailyUsd"],
      value: amount,
      reason: "A runaway agent stops at this many dollars a day.",
    },
  ];
}
