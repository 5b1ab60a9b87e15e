import { openMemory } from "../../extensions/memory/src/access.ts";
import { cardPrompt } from "../../extensions/memory/src/card/card.ts";
import { afterTurn } from "../../extensions/memory/src/turn/capture.ts";
import { countTokens } from "../../scripts/rig/tokens.ts";
import type { Figure } from "../support/figures.ts";
import { conversations, withMemory } from "./conversations.ts";

/** Prints the card that each speaker gets from their own turns. Whether a line is true and lasting takes a reader. */
export async function printCards(): Promise<Figure[]> {
  const cards: string[] = [];
  for (const { sessions } of conversations()) {
    for (const [speaker, turns] of Map.groupBy(
      sessions.flatMap((session) => session.turns),
      (turn) => turn.speaker,
    )) {
      await withMemory(async (_call, cx) => {
        const scope = cx.sessions.local();
        for (const { id, text } of turns) await afterTurn(cx, { ...scope, runId: id, request: text });
        const card = (await cardPrompt(cx, openMemory(cx, scope))) ?? "";
        process.stderr.write(`${speaker}\n${card}\n\n`);
        cards.push(card);
      });
    }
  }
  return [
    { name: "lines", value: cards.join("\n").match(/^- /gm)?.length ?? 0 },
    { name: "largest card", value: Math.max(...cards.map((card) => countTokens(card))), unit: " tokens", atMost: 400 },
  ];
}
