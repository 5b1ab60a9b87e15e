import type { Part } from "../part.ts";

export default {
  title: "What Chela did in this chat",
  async run({ command }) {
    await command("/chela");
  },
} satisfies Part;
