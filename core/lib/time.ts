import { UsageError } from "./errors.ts";

export const HOUR_MS = 3_600_000;
export const DAY_MS = 86_400_000;
const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: HOUR_MS, d: DAY_MS, w: 7 * DAY_MS };

/** An age such as `2h`, or an ISO date or time. Without an offset it is in this machine's zone. */
export function parseTime(text: string, now: number): number {
  const [, count, unit = ""] = /^(\d+(?:\.\d+)?)([smhdw])$/.exec(text) ?? [];
  if (count) return now - Number(count) * (UNIT_MS[unit] ?? 0);
  const [, day, rest] = /^(\d{4}-\d\d-\d\d)([T ].+)?$/.exec(text) ?? [];
  const time = Date.parse(`${day}${rest ?? "T00:00"}`);
  if (day && !Number.isNaN(time) && new Date(day).toISOString().startsWith(day)) return time;
  throw new UsageError(`"${text}" is not a time. Give an age such as 30m, 2h or 7d, or a date such as 2026-03-01.`);
}
