import type { Command } from "commander";
import type { Check, Cx } from "../../../../core/sdk.ts";
import { columns, print, printable, progress } from "../../../../core/terminal.ts";
import { allChecks } from "./checks.ts";
import { verdictOn } from "./verdict.ts";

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
    .description("Say whether Chela works, and how to fix what needs attention. Exits with 1 when something is broken")
    .option("--all", "list every check for every agent")
    .action(async ({ all }: { all?: boolean }, command: Command) => {
      progress("Checking…");
      const checks = await allChecks(cx);
      progress();
      const ok = checks.every(({ state }) => state !== "broken");
      const verdict = verdictOn(checks, (en) => en)
        .split("\n")
        .map(printable);
      print(command, { ok, checks }, all ? `${verdict[0]}\n\n${formatChecks(checks)}` : verdict.join("\n"));
      if (!ok) process.exitCode = 1;
    });
}
