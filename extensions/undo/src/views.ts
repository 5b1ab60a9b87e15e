// What people and models read of changes.
import { relative } from "node:path";
import { clip, redactSecrets } from "../../../core/lib/index.ts";
import type { Cx, FileEdit } from "../../../core/sdk.ts";
import { onDisk } from "./disk/client.ts";
import { isWithin } from "./disk/names.ts";
import type { Change } from "./disk/state.ts";
import type { Outcome } from "./history/take-back.ts";
import type { Recorded, Turn } from "./history/turns.ts";

const LISTED = 40;
const MAX_COMPARED = 500;
const MAX_PATCH_CHARS = 20_000;

/** A name stays text, on one line, in a chat that renders Markdown. */
export function shown(folder: string, path: string): string {
  const name = isWithin(folder, path) ? relative(folder, path) || "." : path;
  return `\`${name.replaceAll("`", "ˋ").replace(/\p{Cc}/gu, "�")}\``;
}

const more = (count: number): string[] => (count > LISTED ? [`… and ${count - LISTED} more`] : []);

/** A folder is worth a line only when nothing in it has one. */
function withoutFolders<Each extends { path: string }>(items: Each[], isFolder: (each: Each) => boolean): Each[] {
  const parents = new Set(items.map(({ path }) => path.replace(/[/\\][^/\\]*$/, "")));
  return items.filter((each) => !isFolder(each) || !parents.has(each.path));
}

/** Pairs a deleted file with the new one that has its content. */
export function movesIn(changes: readonly Change[]): Map<Change, Change> {
  const arrived = changes.filter(({ before, after }) => after?.size && after.id !== before?.id);
  const byContent = Map.groupBy(arrived, ({ after }) => after?.id);
  return new Map(
    changes.flatMap((from): [Change, Change][] => {
      const to = !from.after && from.before?.size ? byContent.get(from.before.id)?.shift() : undefined;
      return to ? [[to, from]] : [];
    }),
  );
}

export async function editsOf(cx: Cx<"dataDir" | "rootDir">, all: Recorded[], withPatch = false): Promise<FileEdit[]> {
  const moves = movesIn(all);
  const sources = new Set<Change>(moves.values());
  const changes = withoutFolders(all, ({ before, after }) => (after ?? before)?.kind === "dir").filter(
    (each) => !sources.has(each),
  );
  const differences = await onDisk(cx, "compare", { changes: changes.slice(0, MAX_COMPARED), withPatch });
  return changes.map((change, i) => {
    const { path, before, after, sure, undone } = change;
    const from = moves.get(change)?.path;
    const difference = (from && !before) || (after ?? before)?.kind === "dir" ? undefined : differences[i];
    return {
      ...{ path, from, sure, undone, added: difference?.added, removed: difference?.removed },
      what: from ? (before ? "moved over" : "moved") : !before ? "created" : after ? "changed" : "deleted",
      unsaved: before?.lost ?? after?.lost,
      patch: withPatch && difference ? clip(redactSecrets(difference.patch), MAX_PATCH_CHARS) : undefined,
    };
  });
}

function describeEdit(folder: string, { what, path, from, added, removed, sure, undone, unsaved }: FileEdit): string {
  const name = from ? `moved ${shown(folder, from)} ${what === "moved" ? "to" : "over"}` : what;
  const counts = [added && `+${added}`, removed && `−${removed}`].filter(Boolean).join(" ");
  const remarks = [
    counts,
    undone && "undone",
    !sure && "could be someone else's",
    unsaved && `cannot be undone: ${unsaved}`,
  ];
  const said = remarks.filter(Boolean).join("; ");
  return `${name} ${shown(folder, path)}${said && ` (${said})`}`;
}

function beyondLines(turns: readonly Turn[]): string[] {
  const all = new Set(turns.flatMap(({ beyond }): string[] => JSON.parse(beyond)));
  return all.size > 0 ? [`Cannot be taken back: ${[...all].join("; ")}.`] : [];
}

function ago(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  if (minutes < 1) return "just now";
  return minutes < 120
    ? `${minutes} min ago`
    : minutes < 2880
      ? `${Math.round(minutes / 60)} h ago`
      : `${Math.round(minutes / 1440)} days ago`;
}

export function describeTurn(turn: Turn, edits: readonly FileEdit[], now: number): string {
  const lines = edits.slice(0, LISTED).flatMap((edit) => {
    const fence = "`".repeat(Math.max(2, ...(edit.patch?.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
    return [`- ${describeEdit(turn.folder, edit)}`, ...(edit.patch ? [`${fence}diff`, edit.patch, fence] : [])];
  });
  const head = `${edits.length > 0 ? "Changed" : "No file changed"} ${ago(now - turn.at)}, in ${shown("/nowhere", turn.folder)}:`;
  return [head, ...lines, ...more(edits.length), ...beyondLines([turn])].join("\n");
}

export function describeSteps(folder: string, done: Outcome["done"]): string[] {
  const steps = withoutFolders(done, ({ from, to }) => (to ?? from)?.kind === "dir");
  const verbOf = ({ from, to }: Outcome["done"][number]): string =>
    !to ? "removed" : from ? "restored" : "brought back";
  return [
    ...steps.slice(0, LISTED).map((step) => `- ${verbOf(step)} ${shown(folder, step.path)}`),
    ...more(steps.length),
  ];
}

export function describeOutcome({ did, wasInterrupted, turns, done, left }: Outcome, pluginId: string): string {
  const folder = turns[0]?.folder ?? "/";
  const head = wasInterrupted ? `Finished the ${did} that was interrupted:` : did === "undo" ? "Undone:" : "Redone:";
  const kept = [...left].map(([path, why]) => `- ${shown(folder, path)}: ${why}`);
  return [
    ...(done.length > 0 ? [head, ...describeSteps(folder, done)] : ["Nothing was changed."]),
    ...(kept.length > 0 ? ["Left as it is:", ...kept.slice(0, LISTED), ...more(kept.length)] : []),
    ...(did === "undo" ? beyondLines(turns) : []),
    ...(did === "undo" && done.length > 0 ? [`/${pluginId} redo reverses this.`] : []),
  ].join("\n");
}
