import type { Part } from "../part.ts";

export default {
  title: "Context: how full the conversation is, and what would free space",
  options: () => ({ config: { plugins: { slots: { contextEngine: "chela" } } } }),
  async run({ ask, command }) {
    await ask("How does the cart add up its prices?", [
      { toolCalls: [{ name: "read", arguments: { path: "src/cart.js" } }] },
      { text: "It sums price times quantity over the items." },
    ]);
    await command("/chela context");
  },
} satisfies Part;
