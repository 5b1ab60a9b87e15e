import { type Command, Option } from "commander";
import { startOf, UsageError } from "../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../core/sdk.ts";
import { print } from "../../../core/terminal.ts";
import { allBudgetsOf, describeBudget, formatAmount, limitNamed, setLimit } from "./budget/budgets.ts";
import { SHELLS, type Shell } from "./risk/shell/command.ts";
import { explain } from "./tools.ts";

function scopeFor(cx: Cx<"host" | "sessions">, command: Command): Scope {
  const { agent = "main", session = cx.host.keys.of(agent) } = command.optsWithGlobals();
  return cx.sessions.get(session);
}

function showBudgets(cx: Cx<"db" | "host" | "sessions" | "usage">, command: Command): void {
  const { agent, session } = command.optsWithGlobals();
  const budgets = allBudgetsOf(cx, scopeFor(cx, command));
  const spentIn = (period: "day" | "month") =>
    cx.usage.totals({
      rootAgentId: agent,
      rootKey: session,
      since: startOf(period, cx.now(), cx.host.config.timeZone()),
    });
  const spent = { today: spentIn("day"), month: spentIn("month") };
  const lines = Object.entries({ Today: spent.today, "This month": spent.month }).map(
    ([label, { tokens, costUsd, unpricedCalls }]) =>
      `${label}: ${formatAmount(tokens, "tokens")} tokens, ${formatAmount(costUsd, "usd")}${unpricedCalls > 0 ? `, and ${unpricedCalls} calls to a model without a price` : ""}`,
  );
  print(
    command,
    { ...spent, budgets },
    [...lines, ...(budgets.length > 0 ? budgets.map(describeBudget) : ["No budget is set."])].join("\n"),
  );
}

export function addGuardCommands(
  program: Command,
  cx: Cx<"bundle" | "dataDir" | "db" | "host" | "journal" | "sessions" | "usage">,
): void {
  program
    .command("risk")
    .description("Explain a shell command's score, without running it")
    .argument("<command>", "the command, in quotes")
    .option("--cwd <folder>", "the project folder that it would run in")
    .addOption(new Option("--shell <shell>", "the shell that would run it").choices(SHELLS))
    .action(async (text: string, options: { cwd?: string; shell?: Shell }, command: Command) => {
      const answer = await explain(cx, cx.sessions.local(), {
        tool: cx.host.tools.shell,
        params: { command: text },
        ...options,
      });
      print(command, answer.details, answer.text);
    });

  const budget = program
    .command("budget")
    .description("Show what was spent, and each limit")
    .option("--agent <id>", "this agent, instead of all")
    .option("--session <key>", "this conversation")
    .action((_options: unknown, command: Command) => showBudgets(cx, command));
  budget
    .command("set")
    .description("Set a limit over the settings")
    .argument("<limit>", "the name of its setting, such as dailyUsd")
    .argument("<amount>", "a number such as 5 or 200k, off, or default")
    .action(async (name: string, amount: string, _options: unknown, command: Command) => {
      const { per } = limitNamed(name);
      if (per !== "gateway" && !command.optsWithGlobals()[per])
        throw new UsageError(`${name} is a limit per ${per}, so it needs --${per}.`);
      const text = await setLimit(cx, scopeFor(cx, command), name, amount);
      print(command, { name, amount }, text);
    });
}
