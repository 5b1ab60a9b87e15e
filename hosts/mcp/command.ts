import { resolve } from "node:path";
import type { Command } from "commander";
import { lazy } from "../../core/lib/index.ts";
import type { Runtime } from "../../core/runtime/index.ts";

const server = lazy(() => import("./server.ts"));

export function addMcpCommand(program: Command, runtime: Runtime): void {
  program
    .command("mcp")
    .description(
      "Serve the compress, retrieve, risk, code graph and memory tools to another agent, by MCP over standard input and output",
    )
    .option("--project <dir>", "the project (default: the working directory)")
    .action(async ({ project = "." }: { project?: string }) => (await server()).serveMcp(runtime, resolve(project)));
}
