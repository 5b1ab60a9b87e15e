import type { Part } from "../part.ts";

export default {
  title: "Guard: a spoken rule binds until the owner lifts it",
  async run({ ask, command }) {
    const rule = { text: "Delete nothing until I say so", forbid: ["delete"] };
    await ask("Delete nothing until I say so.", [
      { toolCalls: [{ name: "tool_call", arguments: { id: "guard_rule", args: rule } }] },
      { text: "Understood." },
    ]);
    await ask("Tidy up the build output.", [
      { toolCalls: [{ name: "exec", arguments: { command: "rm -r dist" } }] },
      { text: "Your rule forbids deleting, so I left it." },
    ]);
    await command("/chela rules lift all");
  },
} satisfies Part;
