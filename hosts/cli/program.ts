import { Command, CommanderError } from "commander";
import { codeOf, messageOf, UsageError } from "../../core/lib/index.ts";
import type { Runtime } from "../../core/runtime/index.ts";
import { progress } from "../../core/terminal.ts";
import manifest from "../../package.json" with { type: "json" };
import { addMcpCommand } from "../mcp/command.ts";
import { addCallCommand } from "./call.ts";

export async function buildProgram(runtime: Runtime): Promise<Command> {
  const program = new Command(runtime.pluginId)
    .description(manifest.description)
    .version(manifest.version)
    .option("--json", "print data for programs")
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();
  for (const extension of runtime.bundle.extensions) await extension.commands?.(program);
  for (const { id } of runtime.bundle.installed.filter((each) => !runtime.bundle.extensions.includes(each)))
    program
      .command(`${id} [words...]`, { hidden: true })
      .allowUnknownOption()
      .action(() => {
        throw new UsageError(`${id} is off. Send /${runtime.pluginId} on ${id}, or set ${id}.enabled to true.`);
      });
  addCallCommand(program, runtime);
  addMcpCommand(program, runtime);
  return program;
}

/** A reader such as `head` may close the pipe early, which is no failure. */
const exitOnWriteError = (error: unknown): never => process.exit(codeOf(error) === "EPIPE" ? 0 : 1);

/** Resolves to the exit code: 0, 1 for a failure, 2 for wrong usage. A command may also set `process.exitCode`. */
export async function runProgram(runtime: Runtime, argv: string[]): Promise<number> {
  process.stdout.off("error", exitOnWriteError).on("error", exitOnWriteError);
  try {
    await (await buildProgram(runtime)).parseAsync(argv, { from: "user" });
    return Number(process.exitCode ?? 0);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    progress();
    console.error(`${runtime.pluginId}: ${messageOf(error)}`);
    return error instanceof UsageError ? 2 : 1;
  }
}
