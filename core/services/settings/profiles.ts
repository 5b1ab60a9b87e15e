import { nearest } from "../../lib/text/nearest.ts";
import { type Entry, mergeEntries, type Problem, under } from "./entries.ts";

const MAX_CHAIN = 8;
/** Keys of a profile that are about the profile, and are no settings. */
const OWN_KEYS = new Set(["inherits", "defined"]);

export class Profiles {
  readonly #entries: readonly Entry[];
  readonly #byName: Map<string, Entry[]>;

  /** From the merged entries of the files. */
  constructor(entries: readonly Entry[]) {
    this.#entries = entries;
    this.#byName = Map.groupBy(under(entries, "profiles"), ({ path }) => path[0] as string);
  }

  get names(): string[] {
    return [...this.#byName.keys()];
  }

  /** The one assigned under `[agents.ID]`, else the one named like the agent, else the default. */
  nameFor(agentId: string): string | undefined {
    const assigned = under(this.#entries, "agents", agentId)[0]?.value;
    const fallback = this.#byName.has(agentId)
      ? agentId
      : this.#entries.find(({ path }) => path[0] === "profile")?.value;
    return (assigned ?? fallback) as string | undefined;
  }

  /** A profile and its ancestors, the base first. A faulty chain ends where the fault is. */
  chain(name: string): { names: string[]; fault?: string } {
    const names: string[] = [];
    for (
      let next: string | undefined = name;
      next !== undefined;
      next = this.#parentEntry(next)?.value as string | undefined
    ) {
      const fault = this.#faultOf(names, next);
      if (fault) return { names: names.toReversed(), fault };
      names.push(next);
    }
    return { names: names.toReversed() };
  }

  /** What a profile sets. Along its chain, values override, lists join and prompts append. */
  settingsOf(name: string): Entry[] {
    const inherited = this.chain(name).names.flatMap((profile) =>
      under(this.#byName.get(profile) ?? [], profile).map((entry) => ({ ...entry, profile })),
    );
    return mergeEntries(
      inherited.filter(({ path }) => !OWN_KEYS.has(path[0] as string)),
      ({ value: earlier }, { path, value }) => {
        if (Array.isArray(earlier) && Array.isArray(value)) return joinLists(earlier, value);
        return path[0] === "prompt" ? `${earlier}\n\n${value}` : value;
      },
    );
  }

  /** Cycles, chains that are too long, and names that no profile has. */
  problems(): Problem[] {
    const uses = this.#entries.filter(({ path }) => path[0] === "profile" || path[0] === "agents");
    const faults = [
      ...this.names.map((name) => [this.#parentEntry(name), this.chain(name).fault] as const),
      ...uses.map((entry) => [entry, this.#faultOf([], entry.value as string)] as const),
    ];
    return faults.flatMap(([entry, message]) =>
      entry && message ? [{ source: entry.source, line: entry.line, message }] : [],
    );
  }

  #parentEntry(name: string): Entry | undefined {
    return this.#byName.get(name)?.find(({ path }) => path[1] === "inherits");
  }

  #faultOf(walked: string[], next: string): string | undefined {
    const trail = [...walked, next].join(" → ");
    if (walked.includes(next)) return `profiles inherit in a cycle: ${trail}`;
    if (walked.length >= MAX_CHAIN) return `a chain of profiles may be at most ${MAX_CHAIN} long: ${trail}`;
    if (this.#byName.has(next)) return undefined;
    const hint = nearest(next, this.names.slice(0, 200));
    return `there is no profile "${next}"${hint ? `. Did you mean "${hint}"?` : ""}`;
  }
}

/** Both lists in order, without repeats. */
export function joinLists(earlier: readonly unknown[], later: readonly unknown[]): unknown[] {
  return [...new Map([...earlier, ...later].map((item) => [JSON.stringify(item), item])).values()];
}
