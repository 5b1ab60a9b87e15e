import type { Extension } from "../core/contract/extension.ts";
import { board } from "../extensions/board/descriptor.ts";
import { codegraph } from "../extensions/codegraph/descriptor.ts";
import { compress } from "../extensions/compress/descriptor.ts";
import { context } from "../extensions/context/descriptor.ts";
import { guard } from "../extensions/guard/descriptor.ts";
import { memory } from "../extensions/memory/descriptor.ts";
import { team } from "../extensions/team/descriptor.ts";

/** Stages run in this order: guard, team, compress, context, codegraph, memory, board. */
export const extensions: readonly Extension[] = [guard, team, compress, context, codegraph, memory, board];

export const description = "Fewer tokens, nothing lost, a code graph, memory, a guard, a live board and teams";
