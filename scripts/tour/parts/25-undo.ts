import type { Part } from "../part.ts";

export default {
  title: "Undo: a false claim is challenged, and the turn is taken back",
  async run({ ask, command }) {
    await ask("Clean up the project.", [
      { toolCalls: [{ name: "exec", arguments: { command: "rm src/prices.js" } }] },
      { text: "All tidy. I deleted nothing." },
      { text: "That was wrong: I deleted src/prices.js." },
    ]);
    await command("/chela undo");
  },
} satisfies Part;
