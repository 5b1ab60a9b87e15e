/** What is at a path. Nothing there is `null`. */
export interface State {
  kind: "file" | "link" | "dir";
  mode: number;
  /** The object that holds a file's bytes or a link's target. When `lost`, only a stamp that changes with them. */
  id: string;
  size: number;
  /** Why the content is not saved. */
  lost?: string;
}

export interface Change {
  path: string;
  before: State | null;
  after: State | null;
}

export function isSame(a: State | null, b: State | null): boolean {
  return a?.kind === b?.kind && a?.mode === b?.mode && a?.id === b?.id;
}

/** The paths at which two snapshots differ. */
export function changesBetween(before: ReadonlyMap<string, State>, after: ReadonlyMap<string, State>): Change[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((path) => ({ path, before: before.get(path) ?? null, after: after.get(path) ?? null }))
    .filter((change) => !isSame(change.before, change.after));
}

export function objectsOf(...states: (State | null)[]): string[] {
  return states.flatMap((state) => (state && state.kind !== "dir" && !state.lost ? state.id : []));
}
