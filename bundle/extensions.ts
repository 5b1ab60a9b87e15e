import type { Extension } from "../core/sdk.ts";
import { base } from "../extensions/base/descriptor.ts";
import { board } from "../extensions/board/descriptor.ts";
import { codegraph } from "../extensions/codegraph/descriptor.ts";
import { compress } from "../extensions/compress/descriptor.ts";
import { context } from "../extensions/context/descriptor.ts";
import { guard } from "../extensions/guard/descriptor.ts";
import { memory } from "../extensions/memory/descriptor.ts";
import { team } from "../extensions/team/descriptor.ts";
import { undo } from "../extensions/undo/descriptor.ts";

/** Those that can be switched off, or packed alone. */
export const optional: readonly Extension[] = [guard, team, undo, compress, context, codegraph, memory, board];
/** Stages run in this order. */
export const extensions: readonly Extension[] = [base, ...optional];

export const description = "A smaller bill, a guard, undo, memory, a code graph, a live board and teams";
