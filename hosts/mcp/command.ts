import { resolve } from "node:path";
import type { Command } from "commander";
import type { App } from "../../core/runtime/runtime.ts";

export function addMcpCommand(program: Command, app: App): void {
  program
    .command("mcp")
    .description(
      "Serve the compress, retrieve, risk, code graph and memory tools to another agent, by MCP over standard input and output",
    )
    .option("--project <dir>", "the project (default: the working directory)")
    .action(async ({ project = "." }: { project?: string }) =>
      (await import("./server.ts")).serveMcp(app, resolve(project)),
    );
}
