import type { Cluster } from "./templates.ts";

/** A number that stands alone or has a unit of time, and is no part of an id, a path or a date. */
const QUANTITY = /(?<=[ =(])(\d{1,12}(?:\.\d{1,9})?)( ?ms| ?s)?(?![\w.:/-])/g;
const LEAST_MEMBERS = 10;
const LAST_NUMBERS = 3;
const TIMES_USUAL = 10;
const LEAST_VALUE = 500;
const MOST_OUTLIERS = 3;

/** Members with a number, such as a duration or a size, far above what the others have in that place. */
export function outlyingMembers(lines: readonly string[], { members }: Cluster): number[] {
  if (members.length < LEAST_MEMBERS) return [];
  const places = Array.from({ length: LAST_NUMBERS }, () => new Float64Array(members.length));
  for (const [member, index] of members.entries()) {
    const found = [...(lines[index] ?? "").slice(-160).matchAll(QUANTITY)].reverse();
    for (const [place, numbers] of places.entries()) {
      const [, amount = 0, unit] = found[place] ?? [];
      numbers[member] = Number(amount) * (unit?.trim() === "s" ? 1000 : 1);
    }
  }
  return places.flatMap((numbers) => {
    const sorted = numbers.toSorted();
    const usual = sorted[Math.floor((sorted.length - 1) * 0.9)] as number;
    const limit = Math.max(usual * TIMES_USUAL, LEAST_VALUE, sorted.at(-MOST_OUTLIERS) as number);
    return members.filter((_, member) => (numbers[member] as number) >= limit).slice(0, MOST_OUTLIERS);
  });
}
