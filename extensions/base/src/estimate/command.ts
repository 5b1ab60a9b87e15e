import type { Command } from "commander";
import { count, counted, usd } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { columns, print, progress } from "../../../../core/terminal.ts";
import { type Estimate, estimate } from "./estimate.ts";

const SHOWN = 10;

function idleLines({ heartbeats, skippable, tokens, tokensSaved, usdSaved }: Estimate["idle"]): string[] {
  if (heartbeats === 0) return [];
  const money = usdSaved > 0 ? ` (${usd(usdSaved)})` : "";
  return [
    "",
    `${counted(heartbeats, "heartbeat")} read ${count(tokens)} tokens. Chela would have saved up to ${count(tokensSaved)} of them${money}, by skipping ${count(skippable)} and giving the others a small view.`,
    "A transcript does not show a checklist. With one, or with a reminder open, none is skipped.",
  ];
}

function formatEstimate({ sessions, toolCalls, tokens, tokensSaved, byTool, stopped, idle }: Estimate): string {
  const tools = Object.entries(byTool).sort(([, a], [, b]) => b.tokens - a.tokens);
  const lines = [
    `${counted(sessions, "session")} with ${counted(toolCalls, "tool call")}, whose output has about ${count(tokens)} tokens.`,
    `Compression would have saved ${count(tokensSaved)} of them (${Math.round((100 * tokensSaved) / (tokens || 1))}%), before retrievals and Chela's own prompt text.`,
    "Each is counted once, though a model pays for it again in later calls. What shorter history saves in other turns is not estimated.",
    ...idleLines(idle),
    "",
    columns([
      ["Tool", "tokens", "saved"],
      ...tools.slice(0, SHOWN).map(([tool, each]) => [tool, count(each.tokens), count(each.tokensSaved)]),
    ]),
    "",
    `The guard would have stopped, or asked about, ${counted(stopped.length, "call")}.`,
    ...stopped.slice(0, SHOWN).map(({ what }) => `  ${what}`),
    ...(stopped.length > SHOWN ? [`  … and ${stopped.length - SHOWN} more; --json lists all`] : []),
  ];
  return lines.join("\n");
}

export function addEstimateCommand(program: Command, cx: Cx<"bundle" | "host" | "sessions">): void {
  program
    .command("estimate")
    .description(
      "Read your existing OpenClaw transcripts, change nothing, and show what Chela would have saved and stopped",
    )
    .argument("[files...]", "transcripts in JSON Lines, in place of the host's own")
    .action(async (files: string[], _options: unknown, command: Command) => {
      const transcripts = await cx.host.transcripts(files);
      const result = await estimate(cx, transcripts, (name) => progress(`Reading ${name}`));
      progress();
      const text =
        result.sessions > 0
          ? formatEstimate(result)
          : `There are no transcripts in ${files.join(", ") || cx.host.stateDir}.`;
      const skipped =
        result.unreadableLines > 0 ? `\nPassed over, as not JSON: ${counted(result.unreadableLines, "line")}.` : "";
      print(
        command,
        result,
        [text + skipped, ...result.problems.map((problem) => `Passed over: ${problem}.`)].join("\n"),
      );
    });
}
