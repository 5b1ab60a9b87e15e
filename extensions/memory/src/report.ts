import { counted } from "../../../core/lib/index.ts";
import type { Cx, JournalFilter, ReportPart } from "../../../core/sdk.ts";

export function recallTotals(cx: Cx<"journal">, filter: JournalFilter): ReportPart {
  const recalls = cx.journal.read({ ...filter, kind: "memory.recall" });
  const items = recalls.reduce((sum, { data }) => sum + Number(data.count), 0);
  return {
    lines: [`Memory recalled ${counted(items, "item")}, in ${counted(recalls.length, "turn")}.`],
    data: { items, turns: recalls.length },
  };
}
