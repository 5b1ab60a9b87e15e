export interface Progress {
  phase: "scanning" | "parsing" | "resolving" | "waiting for another indexer" | "ready";
  done: number;
  total: number;
}

export function describeProgress({ phase, done, total }: Progress): string {
  return total > 0 ? `${phase}, ${done} of ${total} files` : phase;
}
