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
  /** The end of those words, when they ask or offer something. */
  question?: string;
  calls: number;
  changed: string[];
  read: string[];
}

export interface Excerpt {
  kind: "edited" | "read";
  text: string;
  /** The ledger's clock when it was taken. */
  at: number;
  /** The time of its result. Earlier releases, which also rewrote excerpts, stored none. */
  time?: number;
}

export interface FileRecord {
  path: string;
  at: number;
  edits: number;
  /** The time of the first edit, and the ledger's clock at the latest. */
  firstEdit?: number;
  editedAt?: number;
  /** The latest command since then that may have changed it. It counts where the disk cannot be seen. */
  doubt?: { command: string; at: number };
  /** Newest first. */
  excerpts: Excerpt[];
}

export interface NameRecord {
  /** Decayed count of its uses, as of `at`. */
  weight: number;
  at: number;
}

export interface ErrorRecord {
  /** The call, as in `exec: npm test`. */
  label: string;
  /** What it did that has not passed since. It is resolved when none is left. */
  topics?: string[];
  /** Those that have. */
  passed?: string[];
  /** A test run or a build is never left behind. */
  isCheck?: boolean;
  /** It did not run, and the excerpt says why. */
  isBlocked?: boolean;
  excerpt: string;
  at: number;
}

export interface TestRun {
  command: string;
  outcome: "passed" | "failed" | "still running" | "ended, with no clear result";
  /** The runner's own last word. */
  tally?: string;
  time: number;
  /** What the transcript shows after it. */
  since?: "edits" | "commands";
}

/** A sentence that is worth keeping for itself. */
export interface Remark {
  kind: "decision" | "detail";
  text: string;
  source: string;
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
  /** Failures that were left behind, or got round. */
  tried: string[];
  /** Commands that passed, each with its topics. */
  worked: { command: string; topics: string; isCheck: boolean }[];
  /** Commands that went on in the background, by the host's id. */
  running: [id: string, command: string][];
  lastTests?: TestRun;
  remarks: Remark[];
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
  const lists = {
    turns: [],
    files: [],
    names: [],
    errors: [],
    tried: [],
    worked: [],
    running: [],
    remarks: [],
    plan: [],
    trail: [],
    archives: [],
  };
  return { clock: 0, turnCount: 0, ...lists, layers: { handoff: 0, archive: 0 } };
}

/** A copy to write in. It has every list, whichever release stored the original. */
export function copyOf(ledger: Ledger): Ledger {
  // Names are many, and their list is only ever replaced.
  const copy = { ...emptyLedger(), ...structuredClone({ ...ledger, names: [] }), names: ledger.names };
  for (const file of copy.files) file.excerpts = file.excerpts.filter(({ time }) => time !== undefined);
  return copy;
}
