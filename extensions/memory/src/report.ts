import type { App } from "../../../core/app.ts";
import type { ReportPart } from "../../../core/extension.ts";
import type { JournalFilter } from "../../../core/journal.ts";

export function recallTotals(app: App, filter: JournalFilter): ReportPart {
  const recalls = app.journal.read({ ...filter, kind: "memory.recall" });
  const items = recalls.reduce((sum, { data }) => sum + Number(data.count), 0);
  return {
    lines: [`Memory recalled ${items} items, in ${recalls.length} turns.`],
    data: { items, turns: recalls.length },
  };
}
