import { isRecord } from "../../lib/values.ts";

/** One value, with where it came from. A table is never a value: it is the entries under its path. */
export interface Entry {
  path: string[];
  value: unknown;
  /** A file's path, or `default`. */
  source: string;
  line?: number;
  /** The profile that supplied it. */
  profile?: string;
  /** It is, or was filled in from, a secret. */
  secret?: boolean;
}

/** Something that a file says and Chela does not follow. */
export interface Problem {
  source: string;
  line?: number;
  message: string;
}

export type Combine = (earlier: Entry, later: Entry) => unknown;

export function describeProblem({ source, line, message }: Problem): string {
  return `${source}${line ? `:${line}` : ""}: ${message}`;
}

export function nameOf(path: readonly string[]): string {
  return path.map((key) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key))).join(".");
}

export function isTable(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && !(value instanceof Date);
}

export function flatten(value: unknown, path: string[] = []): Pick<Entry, "path" | "value">[] {
  return isTable(value)
    ? Object.entries(value).flatMap(([key, item]) => flatten(item, [...path, key]))
    : [{ path, value }];
}

/** Later entries win, unless `combine` joins them with the earlier. Tables merge because they are flat here. */
export function mergeEntries(entries: readonly Entry[], combine: Combine = (_, later) => later.value): Entry[] {
  const merged = new Map<string, Entry>();
  for (const entry of entries) {
    const earlier = merged.get(nameOf(entry.path));
    if (!earlier) {
      merged.set(nameOf(entry.path), entry);
      continue;
    }
    const value = combine(earlier, entry);
    merged.set(nameOf(entry.path), {
      ...entry,
      value,
      secret: entry.secret || (value !== entry.value && earlier.secret),
    });
  }
  return [...merged.values()];
}

/** The entries below a path, with that path taken off. */
export function under(entries: readonly Entry[], ...prefix: string[]): Entry[] {
  return entries
    .filter(({ path }) => path.length > prefix.length && prefix.every((key, i) => path[i] === key))
    .map((entry) => ({ ...entry, path: entry.path.slice(prefix.length) }));
}

export function unflatten(entries: readonly Pick<Entry, "path" | "value">[], depth = 0): Record<string, unknown> {
  return Object.fromEntries(
    Array.from(
      Map.groupBy(entries, ({ path }) => path[depth] as string),
      ([key, group]) => {
        const last = group.at(-1);
        const deeper = group.filter(({ path }) => path.length > depth + 1);
        return [key, last?.path.length === depth + 1 ? last.value : unflatten(deeper, depth + 1)];
      },
    ),
  );
}
