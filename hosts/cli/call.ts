import { once } from "node:events";
import type { Command } from "commander";
import { isRecord, messageOf, UsageError } from "../../core/lib/index.ts";
import type { Runtime } from "../../core/runtime/index.ts";
import { failedAnswer, type ToolAnswer } from "../../core/sdk.ts";
import { print } from "../../core/terminal.ts";
import { readLines } from "./lines.ts";

const MAX_LINE_BYTES = 128 * 2 ** 20;

function unknownTool(runtime: Runtime, name: string): string {
  return `There is no tool "${name}". The tools are: ${runtime.bundle.tools.map((tool) => tool.name).join(", ")}.`;
}

async function callTool(runtime: Runtime, name: string, args: unknown): Promise<Required<ToolAnswer>> {
  const tool = runtime.bundle.tools.find((candidate) => candidate.name === name);
  return tool ? tool.call(runtime.sessions.local(), args) : failedAnswer(unknownTool(runtime, name));
}

async function answerLine(runtime: Runtime, line: string | undefined): Promise<Required<ToolAnswer>> {
  if (line === undefined) return failedAnswer(`The line is longer than ${MAX_LINE_BYTES / 2 ** 20} MB.`);
  let request: unknown;
  try {
    request = JSON.parse(line);
  } catch (error) {
    return failedAnswer(`The line is not JSON: ${messageOf(error)}`);
  }
  if (!isRecord(request) || typeof request.tool !== "string")
    return failedAnswer('Each line must be {"tool": NAME, "args": {…}}.');
  return callTool(runtime, request.tool, request.args ?? {});
}

async function serveLines(runtime: Runtime): Promise<void> {
  for await (const line of readLines(process.stdin, MAX_LINE_BYTES)) {
    if (line?.trim() === "") continue;
    const { ok, text, details } = await answerLine(runtime, line);
    if (!process.stdout.write(`${JSON.stringify({ ok, text, details })}\n`)) await once(process.stdout, "drain");
  }
}

function parseArguments(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (cause) {
    throw new UsageError(`the arguments are not JSON: ${messageOf(cause)}`, { cause });
  }
}

export function addCallCommand(program: Command, runtime: Runtime): void {
  program
    .command("call")
    .description('Run an agent tool without a gateway. With no arguments, answer one {"tool", "args"} per input line')
    .argument("[tool]", "the tool's name")
    .argument("[args]", "its arguments, as JSON", "{}")
    .action(async (name: string | undefined, json: string, _options: unknown, command: Command) => {
      if (name === undefined) return serveLines(runtime);
      if (!runtime.bundle.tools.some((tool) => tool.name === name)) throw new UsageError(unknownTool(runtime, name));
      const { ok, text, details } = await callTool(runtime, name, parseArguments(json));
      print(command, { ok, text, details }, text);
      if (!ok) process.exitCode = 1;
    });
}
