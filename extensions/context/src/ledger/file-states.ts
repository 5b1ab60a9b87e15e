// What can truly be said of each file now: by the disk where it shows, and else by the transcript.
import { relative } from "node:path";
import type { NetChange } from "../../../../core/sdk.ts";
import { ABSENT, realPathOf, textOnDisk } from "../history/disk.ts";
import type { Sighting } from "../history/session.ts";
import { GAP, keepLines } from "./excerpts.ts";
import type { Excerpt, FileRecord, Ledger } from "./ledger.ts";

export interface FileState {
  path: string;
  /** `written` is all that the transcript alone can say of an edit. */
  state: NetChange["what"] | "written" | "read";
  /** A command that may have changed it, where the disk does not say. */
  doubt?: string;
  record?: FileRecord;
  /** When the disk last showed a change. */
  changedAt?: number;
  /** Nothing is left of lines that the disk no longer has. */
  excerpts: (Excerpt & { since?: string })[];
}

export interface Evidence {
  cwd: string;
  disk: readonly Sighting[];
  /** From undo, which also knows the files that no call named. */
  changes: readonly NetChange[];
}

/** A file that was read or written, and was never found there, is on another machine. */
const isOnDisk = ({ last, changedAt }: Sighting): boolean => last !== ABSENT || changedAt !== undefined;

function stateOf(record?: FileRecord, seen?: Sighting, change?: NetChange): FileState["state"] {
  const isEdited = !!record && record.edits > 0;
  const knowsStart = seen?.first !== undefined && !(isEdited && seen.since > (record.firstEdit ?? 0));
  if (!seen || !knowsStart || seen.changedAt === undefined) {
    const found = change?.what ?? (isEdited ? "written" : seen?.changedAt === undefined ? "read" : "changed");
    return seen?.last === ABSENT && found !== "reverted" ? "deleted" : found;
  }
  if (seen.last === seen.first) return "reverted";
  return seen.first === ABSENT ? "created" : seen.last === ABSENT ? "deleted" : "changed";
}

function excerptsOf(record: FileRecord, real: string, seen?: Sighting, change?: NetChange): FileState["excerpts"] {
  if (record.excerpts.length === 0 || (seen ? seen.last === ABSENT : /reverted|deleted/.test(`${change?.what}`)))
    return [];
  const text = seen && textOnDisk(real);
  const lines = new Set(text?.replace(/^\ufeff/, "").split(/\r\n?|\n/));
  return record.excerpts.flatMap((excerpt) => {
    const { at, time = 0 } = excerpt;
    const isChanged =
      (record.editedAt ?? 0) > at ||
      (seen?.changedAt ?? 0) > time ||
      (excerpt.kind === "read" && record.editedAt === at);
    // An edit's text may begin and end inside a line.
    const holds = (line: string): boolean => line === GAP || lines.has(line) || (text ?? "").includes(line.trim());
    const left = text === undefined ? excerpt.text : keepLines(excerpt.text, holds);
    const doubt = (!seen || seen.since > time) && record.doubt && record.doubt.at >= at && record.doubt.command;
    const since = isChanged
      ? "the file has changed since"
      : doubt
        ? `it may have changed since, by: ${doubt}`
        : undefined;
    return left ? { ...excerpt, text: left, since } : [];
  });
}

/** The latest last. */
export function fileStates({ files }: Ledger, { cwd, disk, changes }: Evidence): FileState[] {
  const sightings = new Map(disk.filter(isOnDisk).map((each) => [each.path, each]));
  const changed = new Map(changes.map((each) => [each.path, each]));
  const records = new Map(files.map((file) => [realPathOf(cwd, file.path), file]));
  const others = [...changed.keys(), ...disk.flatMap(({ path, changedAt }) => (changedAt === undefined ? [] : path))];
  const root = realPathOf(cwd, ".");
  return [...new Set(others.filter((path) => !records.has(path))), ...records.keys()].map((real) => {
    const [record, seen, change] = [records.get(real), sightings.get(real), changed.get(real)];
    const inside = relative(root, real);
    return {
      path: record?.path ?? (inside.startsWith("..") ? real : inside),
      state: stateOf(record, seen, change),
      doubt: seen || change ? undefined : record?.doubt?.command,
      record,
      changedAt: seen?.changedAt,
      excerpts: record ? excerptsOf(record, real, seen, change) : [],
    };
  });
}
