import type { Extension } from "../core/extension.ts";

/** Stages run in this order: guard, team, compress, context, codegraph, memory, board. */
export const extensions: readonly Extension[] = [];

export const description = "Fewer tokens, nothing lost, a code graph, memory, a guard, a live board and teams";
