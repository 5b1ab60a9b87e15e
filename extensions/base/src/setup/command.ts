import type { Command } from "commander";
import type { Cx, SetupContext } from "../../../../core/sdk.ts";
import { numberOption, print } from "../../../../core/terminal.ts";
import { ask, confirm } from "../prompt.ts";
import { formatEdits, withoutSecrets, writeEdits } from "./host-changes.ts";
import { forgetSetup, planSetup, planUndo, recordSetup } from "./plan.ts";

type Options = SetupContext["flags"] & { yes?: boolean; dryRun?: boolean; undo?: boolean };

function leaving({ pluginId, dataDir }: Cx<"dataDir">): string {
  return [
    `To remove Chela, run "openclaw plugins uninstall ${pluginId}".`,
    `Its data stays in ${dataDir}: memory, the originals of shortened output, the journal, undo's copies of files, and backups.`,
    `To take it along, first run "openclaw ${pluginId} memory export" and "openclaw ${pluginId} backup --to FILE".`,
    "To erase it, stop the gateway and delete that folder.",
  ].join("\n");
}

async function setUp(cx: Cx<"bundle" | "dataDir" | "host">, options: Options, command: Command): Promise<void> {
  const notes: string[] = [];
  const say = (line: string): void => void notes.push(line);
  const config = cx.host.config.current();
  const unattended = Boolean(options.yes || options.dryRun) || !process.stdin.isTTY;
  const context: SetupContext = {
    unattended,
    flags: options,
    say,
    ask: unattended ? async (_, fallback) => fallback : ask,
  };
  const edits = options.undo ? planUndo(cx, config, say) : await planSetup(cx, context);

  const shown = [formatEdits(edits), ...notes];
  const finish = (outcome: string, result: { applied: boolean; backup?: string } = { applied: false }): void =>
    print(
      command,
      { ...result, changes: edits.map(withoutSecrets), notes },
      [...shown, outcome].filter(Boolean).join("\n"),
    );
  if (edits.length === 0)
    return finish(options.undo ? `There is nothing to undo.\n${leaving(cx)}` : "Everything is set up already.");
  if (options.dryRun) return finish("This was a dry run: nothing was changed.");
  if (!options.yes) {
    console.error(shown.splice(0).join("\n"));
    if (!(await confirm("Write these changes to openclaw.json?"))) return finish("Nothing was changed.");
  }
  // The record comes first: a change that was made must always be one that can be undone.
  if (!options.undo) recordSetup(cx, edits);
  const backup = await writeEdits(cx, edits);
  if (options.undo) forgetSetup(cx);
  const next = options.undo ? leaving(cx) : `Restart the gateway, then run "openclaw ${cx.pluginId} doctor".`;
  finish(`Done.${backup ? ` The earlier settings are in ${backup}.` : ""}\n${next}`, { applied: true, backup });
}

export function addSetupCommand(program: Command, cx: Cx<"bundle" | "dataDir" | "host">): void {
  program
    .command("setup")
    .description(
      "Write the host settings that Chela needs. It shows the changes first, keeps a backup, and can be repeated",
    )
    .option("-y, --yes", "ask nothing")
    .option("--dry-run", "only show what would change")
    .option("--undo", "take back what setup changed")
    .option("--replace-context-engine", "take the context-engine slot from another plugin")
    .option(
      "--daily-budget-usd <amount>",
      "stop the agents when a day has cost this much",
      numberOption("--daily-budget-usd", { min: 0.01 }),
    )
    .option("--digest <when>", "send the owner a digest: daily, weekly or off")
    .action((options: Options, command: Command) => setUp(cx, options, command));
}
