import { DAY_MS } from "./time.ts";

/** Every zone's offset is a multiple of this. */
const STEP_MS = 900_000;
const formats = new Map<string | undefined, Intl.DateTimeFormat>();

function formatIn(timeZone: string | undefined): Intl.DateTimeFormat {
  try {
    return new Intl.DateTimeFormat("en-CA", { timeZone, year: "numeric", month: "2-digit", day: "2-digit" });
  } catch {
    // The host too falls back to the machine's zone for a name that it does not know.
    return formatIn(undefined);
  }
}

/** When the current day or month began. A search, because a day need not have 24 hours, or a midnight. */
export function startOf(period: "day" | "month", now: number, timeZone?: string): number {
  const format = formats.get(timeZone) ?? formatIn(timeZone);
  formats.set(timeZone, format);
  const label = (step: number): string => format.format(step * STEP_MS).slice(0, period === "day" ? 10 : 7);
  let inside = Math.floor(now / STEP_MS);
  let before = inside - ((period === "day" ? 2 : 33) * DAY_MS) / STEP_MS;
  const current = label(inside);
  while (inside - before > 1) {
    const middle = Math.floor((inside + before) / 2);
    if (label(middle) === current) inside = middle;
    else before = middle;
  }
  return inside * STEP_MS;
}
