import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Command } from "commander";
import { backupDirOf, type Connection, listBackups, openSqlite } from "../../../../core/lib/index.ts";
import type { Cx, ReadReplaced } from "../../../../core/sdk.ts";
import { print } from "../../../../core/terminal.ts";
import { confirm } from "../prompt.ts";
import { backUp, restore } from "./backup.ts";

/** False when some of the replaced data could not be read. */
async function keepLimits(cx: Cx<"db" | "upkeep">, earlier?: string): Promise<boolean> {
  let source: Connection | undefined;
  let isWhole = earlier !== undefined;
  const replaced: ReadReplaced = <Row>(sql: string) => {
    try {
      source ??= earlier === undefined ? undefined : openSqlite(earlier, { readonly: true });
      return (source?.prepare(sql).all() ?? []) as Row[];
    } catch {
      isWhole = false;
      return [];
    }
  };
  try {
    await cx.db.write(() => cx.upkeep.keepLimits(replaced), { durable: true });
  } finally {
    source?.close();
  }
  return isWhole;
}

export function addBackupCommand(program: Command, cx: Cx<"bundle" | "dataDir" | "db" | "upkeep">): void {
  const dir = backupDirOf(cx.dataDir);
  const backups = (): string[] =>
    listBackups(cx.dataDir)
      .filter((name) => name.endsWith(".db"))
      .map((name) => join(dir, name));
  const backup = program
    .command("backup")
    .description("Copy Chela's database, also while the gateway runs. Code indexes are left out, since they rebuild")
    .option("--to <file>", "where to write it (default: under backups in the data directory, which keeps the last ten)")
    .action(({ to }: { to?: string }, command: Command) => {
      const path = backUp(cx, to && resolve(to));
      print(command, { path }, `Backed up to ${path}`);
    });
  backup
    .command("list")
    .description("List the backups in the data directory, oldest first")
    .action((_options: unknown, command: Command) =>
      print(command, { backups: backups() }, backups().join("\n") || "There are no backups."),
    );
  backup
    .command("restore")
    .description(
      "Replace Chela's data with a backup, also while the gateway runs. The data that it replaces is backed up first",
    )
    .argument("[file]", "the backup (default: the newest, daily or made by `backup`)")
    .option("-y, --yes", "ask nothing")
    .action(async (file: string | undefined, { yes }: { yes?: boolean }, command: Command) => {
      const path =
        file === undefined
          ? backups().findLast((each) => each.endsWith("-chela.db"))
          : existsSync(join(dir, file))
            ? join(dir, file)
            : resolve(file);
      if (!path) throw new Error(`there is no backup in ${dir}. Name a file`);
      if (!yes && !(await confirm(`Replace Chela's data with ${path}?`)))
        return print(command, { restored: false }, "Nothing was changed.");
      const { earlier, unreadable } = await restore(cx, path);
      const keptLimits = await keepLimits(cx, earlier);
      const lines = [
        `Restored ${path}.`,
        earlier && `The data from before is in ${earlier}.`,
        !keptLimits && "Spending, limits, modes and rules from after the backup could not be read. Set those again.",
        unreadable > 0 && "Some originals in it are damaged, so their markers can no longer be redeemed.",
      ];
      print(command, { restored: true, path, earlier, unreadable, keptLimits }, lines.filter(Boolean).join("\n"));
    });
}
