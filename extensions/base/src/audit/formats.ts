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

const WIDTHS = { time: 24, conversation: 28, what: 24, action: 8, score: 5, decision: 9, took: 9, cost: 8, details: 0 };

const row = (cells: readonly unknown[]): string =>
  printable(cells.map((cell, i) => String(cell || "-").padEnd(Object.values(WIDTHS)[i] ?? 0)).join("  "));

function textLine(entry: JournalEntry): string {
  const { score, decision, approver, durationMs, costUsd, summary } = entry.data;
  return row([
    timeOf(entry),
    entry.sessionKey,
    [entry.kind === "guard.call" ? undefined : entry.kind, entry.subject].filter(Boolean).join(" "),
    entry.action,
    typeof score === "number" && score.toFixed(2),
    decision && approver ? `${decision} by ${approver}` : decision,
    typeof durationMs === "number" && `${Math.round(durationMs)} ms`,
    typeof costUsd === "number" && `$${costUsd.toFixed(4)}`,
    clipLine(String(summary ?? JSON.stringify(entry.data)), 160),
  ]);
}

export const FORMATS = {
  text: { header: row(Object.keys(WIDTHS)).toUpperCase(), line: textLine },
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
