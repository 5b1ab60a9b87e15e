export const LEDGER_TITLE = "# Ledger of the earlier conversation";

/** A turn that has left the view, wholly or in part. */
export interface TurnRecord {
  number: number;
  /** `user` for a person's own words. Otherwise what started the turn, as in `heartbeat`. */
  from: string;
  sender?: string;
  request: string;
  /** The assistant's last words in it. */
  outcome: string;
  calls: number;
  changed: string[];
  read: string[];
}

export interface Excerpt {
  kind: "edited" | "read";
  text: string;
  /** The ledger's clock when it was taken. */
  at: number;
}

export interface FileRecord {
  path: string;
  state: "changed" | "read" | "undone";
  at: number;
  edits: number;
  /** Newest first. */
  excerpts: Excerpt[];
}

export interface NameRecord {
  /** Decayed count of its uses, as of `at`. */
  weight: number;
  at: number;
  /** The file that it was last seen in. */
  path?: string;
}

export interface ErrorRecord {
  /** The call, as in `exec: npm test`. */
  label: string;
  /** A later success with the same topic resolves it. */
  topic: string;
  excerpt: string;
  at: number;
}

/** What is known of the history, gathered without a model. Every list is bounded, and its oldest part goes first. */
export interface Ledger {
  /** Counts the entries that were indexed. */
  clock: number;
  turnCount: number;
  turns: TurnRecord[];
  files: FileRecord[];
  names: [name: string, record: NameRecord][];
  errors: ErrorRecord[];
  /** The latest plan that the agent wrote down. */
  plan: { text: string; status: string; id?: string }[];
  /** The latest commands that left the view, and what the assistant said along the way. Oldest first. */
  trail: string[];
  /** From the host's summariser: before this engine took over, or through `modelSummary`. */
  summary?: string;
  /** Where the cut history is archived, oldest first. */
  archives: { marker: string; turns: [number, number] }[];
  /** How many turns the last rendering showed in each layer. */
  layers: { handoff: number; archive: number };
}

export function emptyLedger(): Ledger {
  const lists = { turns: [], files: [], names: [], errors: [], plan: [], trail: [], archives: [] };
  return { clock: 0, turnCount: 0, ...lists, layers: { handoff: 0, archive: 0 } };
}

/** What was written to these files is no longer in them. */
export function markUndone(ledger: Ledger, isUndone: (path: string) => boolean): void {
  ledger.files = ledger.files.map((file) => (isUndone(file.path) ? { ...file, state: "undone", excerpts: [] } : file));
  const marked = (path: string): string => (isUndone(path) ? `${path} (since undone)` : path);
  ledger.turns = ledger.turns.map((turn) => ({ ...turn, changed: turn.changed.map(marked) }));
}
