import type { App } from "../../../core/runtime/runtime.ts";
import type { ReportPart } from "../../../core/contract/extension.ts";
import type { JournalFilter } from "../../../core/services/journal.ts";
import { counted } from "../../../core/lib/text/counted.ts";

export function recallTotals(app: App, filter: JournalFilter): ReportPart {
  const recalls = app.journal.read({ ...filter, kind: "memory.recall" });
  const items = recalls.reduce((sum, { data }) => sum + Number(data.count), 0);
  return {
    lines: [`Memory recalled ${counted(items, "item")}, in ${counted(recalls.length, "turn")}.`],
    data: { items, turns: recalls.length },
  };
}
