/** As in `1 fact` and `2,000 facts`. */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export const count = (value: number): string => (Math.round(value) || 0).toLocaleString("en");
export const usd = (value: number): string =>
  `${value < 0 ? "-" : ""}$${Math.abs(value).toFixed(Math.abs(value) >= 0.0005 && Math.abs(value) < 0.1 ? 3 : 2)}`;
