import type { Command } from "commander";
import type { App } from "../core/app.ts";
import { type Estimate, estimate } from "../core/report/estimate.ts";
import { count } from "../core/report/format.ts";
import { columns, print, progress } from "../core/terminal/output.ts";

const SHOWN = 10;

function formatEstimate({
  sessions,
  toolCalls,
  tokens,
  tokensSaved,
  byTool,
  stopped,
  unreadableLines,
}: Estimate): string {
  const tools = Object.entries(byTool).sort(([, a], [, b]) => b.tokens - a.tokens);
  const lines = [
    `${count(sessions)} sessions with ${count(toolCalls)} tool calls, whose output has about ${count(tokens)} tokens.`,
    `Compression would have saved ${count(tokensSaved)} of them (${Math.round((100 * tokensSaved) / (tokens || 1))}%), before retrievals and Chela's own prompt text.`,
    "Each is counted once, though a model pays for it again in later calls. What the context engine saves is not estimated.",
    "",
    columns([
      ["Tool", "tokens", "saved"],
      ...tools.slice(0, SHOWN).map(([tool, each]) => [tool, count(each.tokens), count(each.tokensSaved)]),
    ]),
    "",
    `The guard would have stopped, or asked about, ${count(stopped.length)} calls.`,
    ...stopped.slice(0, SHOWN).map(({ what }) => `  ${what}`),
    ...(stopped.length > SHOWN ? [`  … and ${stopped.length - SHOWN} more; --json lists all`] : []),
    ...(unreadableLines > 0 ? [`${count(unreadableLines)} lines were not JSON, and were passed over.`] : []),
  ];
  return lines.join("\n");
}

export function addEstimateCommand(program: Command, app: App): void {
  program
    .command("estimate")
    .description(
      "Read your existing OpenClaw transcripts, change nothing, and show what Chela would have saved and stopped",
    )
    .argument("[files...]", "transcripts in JSON Lines, in place of the host's own")
    .action(async (files: string[], _options: unknown, command: Command) => {
      const { hostTranscripts, readJsonLines } = await import("../core/report/transcripts.ts");
      const transcripts =
        files.length > 0 ? files.values().map((file) => readJsonLines(file)) : hostTranscripts(app.stateDir);
      const result = await estimate(app, transcripts, (name) => progress(`Reading ${name}`));
      progress();
      print(
        command,
        result,
        result.sessions > 0
          ? formatEstimate(result)
          : `There are no transcripts in ${files.join(", ") || app.stateDir}.`,
      );
    });
}
