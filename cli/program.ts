import { Command, CommanderError } from "commander";
import type { App } from "../core/app.ts";
import { codeOf, messageOf, UsageError } from "../core/errors.ts";
import { progress } from "../core/terminal/output.ts";
import manifest from "../package.json" with { type: "json" };
import { addBackupCommand } from "./backup.ts";
import { addCallCommand } from "./call.ts";
import { addConfigCommand } from "./config.ts";
import { addDoctorCommand } from "./doctor.ts";
import { addEstimateCommand } from "./estimate.ts";
import { addMcpCommand } from "./mcp.ts";
import { addReportCommand } from "./report.ts";
import { addRetrieveCommand } from "./retrieve.ts";
import { addSetupCommand } from "./setup.ts";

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
