import type { Command } from "commander";
import { bindTool, type Cx, type Tool } from "../../../core/sdk.ts";
import { numberOption, print, progress } from "../../../core/terminal.ts";
import { describeProgress } from "./indexer/progress.ts";
import { ALL_PROJECTS } from "./service/answer.ts";
import type { IndexClient } from "./service/client.ts";
import { clientFor, repositoryAround, rootFor } from "./service/projects.ts";
import { tools } from "./tools.ts";

type Options = { project?: string; force?: boolean };

function clientWithProgress(
  cx: Cx<"dataDir" | "host" | "rootDir" | "sessions">,
  { project, force }: Options,
): IndexClient {
  const scope = cx.sessions.local();
  const client = clientFor(cx, scope, repositoryAround(cx, scope, rootFor(cx, scope, project)), { force });
  client.onProgress = (state) => progress(state.phase === "ready" ? "" : `Indexing: ${describeProgress(state)}`);
  return client;
}

/** A tool's first parameter is the command's argument, and the others are its options. */
function addQuery(code: Command, cx: Cx<"dataDir" | "host" | "rootDir" | "sessions">, tool: Tool): void {
  const [[first = "", schema] = [], ...others] = Object.entries(tool.parameters.properties);
  const command = code.command(tool.name.replace("codegraph_", "")).description(tool.description);
  command.argument(tool.parameters.required?.includes(first) ? `<${first}...>` : `[${first}...]`, schema?.description);
  for (const [name, { type, description = "A folder or a registered name" }] of others) {
    command.option(
      `--${name} <${type === "integer" ? "n" : name}>`,
      description,
      type === "integer" ? numberOption(`--${name}`, { min: 1, integer: true }) : (value: string): unknown => value,
    );
  }
  command.action(async (words: string[], options: Options) => {
    if (options.project !== ALL_PROJECTS) clientWithProgress(cx, options);
    const { ok, text, details } = await tool.call(cx.sessions.local(), {
      ...options,
      [first]: words.join(" "),
    });
    print(command, details, text);
    if (!ok) process.exitCode = 1;
  });
}

export function addCommands(
  program: Command,
  cx: Cx<"capability" | "dataDir" | "host" | "rootDir" | "sessions">,
): void {
  const code = program.command("code").description("Query the code graph of the working directory");
  const report = async (options: Options, command: Command): Promise<void> => {
    const client = clientWithProgress(cx, options);
    const { text, details } = await client.ask("status", undefined);
    print(command, { project: client.options.root, ...details }, `Project: ${client.options.root}\n${text}`);
  };
  const project = ["--project <project>", "A folder or a registered name"] as const;
  code
    .command("index")
    .description("Build the index now, or bring it up to date")
    .option(...project)
    .option("--force", "Index even a home or root directory")
    .action(report);
  code
    .command("status")
    .description("Show the index's size, its languages, and the files that were skipped or failed")
    .option(...project)
    .action(report);
  for (const tool of tools) addQuery(code, cx, bindTool(tool, cx));
}
