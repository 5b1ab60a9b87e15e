import { clipLine } from "../../../../core/lib/index.ts";
import type { JournalEntry } from "../../../../core/sdk.ts";
import { printable } from "../../../../core/terminal.ts";

export interface Format {
  header?: string;
  line(entry: JournalEntry): string;
}

const FIELDS = ["agentId", "sessionKey", "kind", "subject", "action"] as const;
const DATA_FIELDS = ["score", "decision", "approver", "durationMs", "costUsd", "summary"] as const;

/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
function cell(value: unknown): string {
  if (value === undefined || typeof value === "number") return String(value ?? "");
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return `"${(/^\s*[=+\-@＝＋－＠]|^[\t\r\n]/.test(text) ? `'${text}` : text).replaceAll('"', '""')}"`;
}

const timeOf = ({ at }: JournalEntry): string => new Date(at).toISOString();

function textLine(entry: JournalEntry): string {
  const { score, decision, approver, durationMs, costUsd, summary } = entry.data;
  const parts = [
    timeOf(entry),
    entry.sessionKey,
    entry.kind === "guard.call" ? undefined : entry.kind,
    entry.subject,
    entry.action,
    typeof score === "number" && score.toFixed(2),
    approver ? `${decision} by ${approver}` : decision,
    typeof durationMs === "number" && `${Math.round(durationMs)} ms`,
    typeof costUsd === "number" && `$${costUsd.toFixed(4)}`,
    clipLine(String(summary ?? JSON.stringify(entry.data)), 160),
  ];
  return printable(parts.filter(Boolean).join("  "));
}

export const FORMATS = {
  text: { line: textLine },
  jsonl: { line: (entry) => JSON.stringify({ time: timeOf(entry), ...entry }) },
  csv: {
    // Excel reads UTF-8 only after a byte order mark.
    header: `\uFEFF${["time", ...FIELDS, ...DATA_FIELDS, "data"].join(",")}`,
    line: (entry) =>
      [
        timeOf(entry),
        ...FIELDS.map((field) => entry[field]),
        ...DATA_FIELDS.map((field) => entry.data[field]),
        entry.data,
      ]
        .map(cell)
        .join(","),
  },
} satisfies Record<string, Format>;
