import type { Part } from "../part.ts";

const remember = (action: string, params: unknown) => ({
  toolCalls: [{ name: "graph_memory", arguments: { action, params } }],
});

export default {
  title: "Memory: a fact from another conversation, as corrected",
  async run({ ask, command }) {
    const earlier = "agent:main:tour-memory";
    const fact = { subject: "Warehouse", relation: "ships_from" };
    await ask(
      "Remember that the warehouse ships from Bergen.",
      [remember("commit", { triplets: [{ ...fact, object: "Bergen" }] }), { text: "Noted." }],
      earlier,
    );
    await ask(
      "Correction: it has moved to Oslo.",
      [
        remember("purge", { mode: "supersede", criteria: fact, newRelation: { target: "Oslo" } }),
        { text: "Corrected." },
      ],
      earlier,
    );
    await ask("Where does the warehouse ship from?", [{ text: "From Oslo." }]);
    await command("/chela memory");
  },
} satisfies Part;
