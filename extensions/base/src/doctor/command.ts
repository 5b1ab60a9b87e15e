import type { Command } from "commander";
import type { Check, Cx } from "../../../../core/sdk.ts";
import { columns, print, progress } from "../../../../core/terminal.ts";
import { allChecks } from "./checks.ts";

function formatChecks(checks: Check[]): string {
  const groups = Map.groupBy(checks, ({ agentId }) => (agentId ? `Agent ${agentId}` : "Gateway"));
  const rowsOf = ({ state, name, detail, fix }: Check): string[][] => [
    ["", state, name, detail],
    ...(fix ? [["", "", "", `Fix: ${fix}`]] : []),
  ];
  return Array.from(groups, ([title, group]) => `${title}\n${columns(group.flatMap(rowsOf))}`).join("\n\n");
}

export function addDoctorCommand(program: Command, cx: Cx<"bundle">): void {
  program
    .command("doctor")
    .description(
      "Show what works, is partial or is inactive for each agent, and how to fix it. Exits with 1 when something is broken",
    )
    .action(async (_options: unknown, command: Command) => {
      progress("Checking…");
      const checks = await allChecks(cx);
      progress();
      const ok = checks.every(({ state }) => state !== "broken");
      print(command, { ok, checks }, formatChecks(checks));
      if (!ok) process.exitCode = 1;
    });
}
