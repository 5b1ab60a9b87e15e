import { Command, CommanderError } from "commander";
import type { App } from "../../core/runtime/runtime.ts";
import { codeOf, messageOf, UsageError } from "../../core/lib/errors.ts";
import { progress } from "../../core/terminal.ts";
import manifest from "../../package.json" with { type: "json" };
import { addBackupCommand } from "../../extensions/base/src/backup/command.ts";
import { addCallCommand } from "./call.ts";
import { addConfigCommand } from "../../extensions/base/src/config/command.ts";
import { addDoctorCommand } from "../../extensions/base/src/doctor/command.ts";
import { addEstimateCommand } from "../../extensions/base/src/estimate/command.ts";
import { addMcpCommand } from "../mcp/command.ts";
import { addReportCommand } from "../../extensions/base/src/report/command.ts";
import { addRetrieveCommand } from "../../extensions/base/src/archive/command.ts";
import { addSetupCommand } from "../../extensions/base/src/setup/command.ts";

export async function buildProgram(app: App): Promise<Command> {
  const program = new Command(app.pluginId)
    .description(manifest.description)
    .version(manifest.version)
    .option("--json", "print data for programs")
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();
  for (const add of [
    addSetupCommand,
    addDoctorCommand,
    addReportCommand,
    addEstimateCommand,
    addBackupCommand,
    addConfigCommand,
    addRetrieveCommand,
    addCallCommand,
    addMcpCommand,
  ])
    add(program, app);
  for (const extension of app.extensions) await extension.commands?.(program, app);
  return program;
}

/** A reader such as `head` may close the pipe early, which is no failure. */
const exitOnWriteError = (error: unknown): never => process.exit(codeOf(error) === "EPIPE" ? 0 : 1);

/** Resolves to the exit code: 0, 1 for a failure, 2 for wrong usage. A command may also set `process.exitCode`. */
export async function runProgram(app: App, argv: string[]): Promise<number> {
  process.stdout.off("error", exitOnWriteError).on("error", exitOnWriteError);
  try {
    await (await buildProgram(app)).parseAsync(argv, { from: "user" });
    return Number(process.exitCode ?? 0);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    progress();
    console.error(`${app.pluginId}: ${messageOf(error)}`);
    return error instanceof UsageError ? 2 : 1;
  }
}
