import type { Part } from "../part.ts";

const update = (args: Record<string, unknown>) => ({ name: "tool_call", arguments: { id: "task_update", args } });

export default {
  title: "Board: watch all of this in your browser",
  options: () => ({ config: { plugins: { entries: { chela: { config: { board: { port: 0 } } } } } } }),
  async run({ ask, command, gateway, sessionKey }) {
    await ask("Plan how to fix the two failing tests, but change nothing yet.", [
      {
        thinking: "Two failures with separate causes, so one step each and a check at the end.",
        toolCalls: [
          update({ steps: ["Fix the price of exactly 50 items", "Fix the empty cart", "Run the tests again"] }),
        ],
      },
      { text: "The plan has three steps. Say when to start." },
    ]);
    await command("/chela board");
    const { text } = await gateway.chat.turn(sessionKey, "/chela board all");
    const link = /https?:\/\/\S+/.exec(text)?.[0];
    if (!link) throw new Error(text);
    console.log(`\nThe board, with the overview and every chat, for as long as this gateway runs:\n${link}`);
  },
} satisfies Part;
