import type { Command } from "commander";
import type { Cx } from "../../../core/sdk.ts";
import { print } from "../../../core/terminal.ts";
import { actions, inEnglish } from "./actions.ts";
import { describeAgent, viewAgents } from "./views.ts";

export function addTeamCommands(program: Command, cx: Cx<"db" | "host" | "journal" | "redis" | "sessions">): void {
  const team = program.command("team").description("Show and steer delegated tasks");
  team
    .command("status [id]", { isDefault: true })
    .description("Show the agents and the latest tasks, or one task or graph")
    .action(async (id: string | undefined, _options, command: Command) => {
      const { details, text } = await actions.status(cx, { target: id ?? "", say: inEnglish });
      const agents = await viewAgents(cx);
      print(command, { agents, ...details }, id ? text : `${agents.map(describeAgent).join("\n")}\n\n${text}`);
    });
  team
    .command("tell <id> <message...>")
    .description("Send a task a message, or answer its question")
    .action(async (target: string, words: string[], _options, command: Command) => {
      const { details, text } = await actions.tell(cx, { target, message: words.join(" "), say: inEnglish });
      print(command, details, text);
    });
  const descriptions = {
    trace: "Tell the story of a task or graph from the journal",
    cancel: "Stop a task or graph",
    resume: "Run again what did not complete in an ended task or graph",
  };
  for (const [name, description] of Object.entries(descriptions))
    team
      .command(`${name} [id]`)
      .description(description)
      .action(async (id: string | undefined, _options, command: Command) => {
        const { details, text } = await actions[name as keyof typeof descriptions](cx, {
          target: id ?? "",
          say: inEnglish,
        });
        print(command, details, text);
      });
}
