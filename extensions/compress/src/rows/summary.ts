import { extremesOf, isEmpty, type Profile, quantile } from "./columns.ts";

const FEW_VALUES = 8;
/** Times sort as text when they run from the year down, in one zone. */
const SORTABLE_TIME = /^"?\d{4}[-/]\d\d[-/]\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?(.{0,10})$/;

function describe(column: Profile): string | undefined {
  const { path, values, cells, sorted } = column;
  const label = path || "values";
  if (
    cells.size <= FEW_VALUES &&
    cells.size * 2 <= values.length &&
    [...cells.keys()].every((value) => value.length <= 40)
  ) {
    const counts = [...cells].sort((a, b) => b[1].length - a[1].length);
    return `${label} ${counts.map(([value, group]) => `${value || '""'}×${group.length}`).join(" ")}`;
  }
  const extremes = extremesOf(column);
  if (extremes && sorted) {
    if (!column.isCertain || /version/.test(column.name)) return undefined;
    const hasMiddle = quantile(sorted, 0.5) === sorted[sorted.length >> 1];
    const median =
      column.isLabel || !hasMiddle ? "" : ` median ${values[column.numbers?.indexOf(quantile(sorted, 0.5)) ?? 0]}`;
    return `${label} ${values[extremes[0]]}..${values[extremes[1]]}${median}`;
  }
  if (!column.isTime) return undefined;
  const times = [...cells.keys()].filter((value) => !isEmpty(value)).sort();
  const zones = new Set(times.map((time) => SORTABLE_TIME.exec(time)?.[1]));
  return zones.size === 1 && !zones.has(undefined) ? `${label} ${times[0]}..${times.at(-1)}` : undefined;
}

/** Counts and ranges over all rows, so that what was dropped is still accounted for. */
export function summarise(columns: readonly Profile[], rowCount: number, room: number): string {
  const parts: string[] = [];
  let left = room;
  const varied = columns.filter(({ cells, values }) => cells.size > 1 && values.length * 2 >= rowCount);
  for (const column of varied.toSorted((a, b) => Number(a.isLabel && !a.isTime) - Number(b.isLabel && !b.isTime))) {
    const part = describe(column);
    if (!part || part.length > left) continue;
    parts.push(part);
    left -= part.length;
  }
  return parts.join("; ");
}
