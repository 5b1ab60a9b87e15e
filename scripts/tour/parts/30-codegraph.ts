import type { Part } from "../part.ts";

export default {
  title: "Code graph: find the cause in one call",
  async run({ ask, gateway }) {
    const { code, stderr } = await gateway.home.openclaw(["chela", "code", "index"]);
    if (code !== 0) throw new Error(`the project was not indexed: ${stderr}`);
    await ask("Where is the bulk discount decided? Use the code graph.", [
      { toolCalls: [{ name: "codegraph_explore", arguments: { query: "where is the bulk discount decided" } }] },
      { text: "In discountFor, src/prices.js: it says > 50 where it should say >= 50." },
    ]);
  },
} satisfies Part;
