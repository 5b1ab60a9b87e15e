import type { Part } from "../part.ts";

export default {
  title: "Guard: what you forbid waits for your yes, whatever the model does",
  async run({ ask, command }) {
    const remove = { toolCalls: [{ name: "exec", arguments: { command: "rm -rf dist" } }] };
    await ask("Tidy up, but don't delete anything until I confirm.", [remove, { text: "May I delete dist?" }]);
    await ask("Yes, delete dist.", [remove, { text: "Done." }]);
    await command("/chela rules lift all");
  },
} satisfies Part;
