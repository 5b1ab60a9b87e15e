// What people and models read of changes.
import { relative } from "node:path";
import { clip, redactSecrets } from "../../../core/lib/index.ts";
import type { Cx, FileEdit, Speaker } from "../../../core/sdk.ts";
import { onDisk } from "./disk/client.ts";
import { isWithin } from "./disk/names.ts";
import type { Change } from "./disk/state.ts";
import type { Outcome } from "./history/take-back.ts";
import type { Recorded, Turn } from "./history/turns.ts";
import { reasonIn } from "./reasons.ts";

const LISTED = 40;
const MAX_COMPARED = 500;
const MAX_PATCH_CHARS = 20_000;

/** A name stays text, on one line, in a chat that renders Markdown. */
export function shown(folder: string, path: string): string {
  const name = isWithin(folder, path) ? relative(folder, path) || "." : path;
  return `\`${name.replaceAll("`", "ˋ").replace(/\p{Cc}/gu, "�")}\``;
}

const more = (count: number, say: Speaker): string[] =>
  count > LISTED ? [say(`… and ${count - LISTED} more`, `…另有 ${count - LISTED} 个`)] : [];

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

const DONE = { created: "新建", changed: "修改", deleted: "删除", moved: "移动", "moved over": "移动并覆盖" };

function describeEdit(folder: string, edit: FileEdit, say: Speaker): string {
  const { what, path, from, added, removed, sure, undone, unsaved } = edit;
  const name = from
    ? say(`moved ${shown(folder, from)} ${what === "moved" ? "to" : "over"}`, `${DONE[what]} ${shown(folder, from)} →`)
    : say(what, DONE[what]);
  const counts = [added && `+${added}`, removed && `−${removed}`].filter(Boolean).join(" ");
  const remarks = [
    counts,
    undone && say("undone", "已撤销"),
    !sure && say("could be someone else's", "可能是别人改的"),
    unsaved && say("cannot be undone: ", "无法撤销：") + reasonIn(say, unsaved),
  ];
  const said = remarks.filter(Boolean).join("; ");
  return `${name} ${shown(folder, path)}${said && ` (${said})`}`;
}

function beyondLines(turns: readonly Turn[], say: Speaker): string[] {
  const all = [...new Set(turns.flatMap(({ beyond }): string[] => JSON.parse(beyond)))];
  const deeds = all.map((each) => reasonIn(say, each));
  return all.length > 0 ? [say(`Cannot be taken back: ${deeds.join("; ")}.`, `无法撤回：${deeds.join("；")}。`)] : [];
}

function ago(ms: number, say: Speaker): string {
  const minutes = Math.round(ms / 60_000);
  const [hours, days] = [Math.round(minutes / 60), Math.round(minutes / 1440)];
  if (minutes < 1) return say("just now", "刚才");
  if (minutes < 120) return say(`${minutes} min ago`, `${minutes} 分钟前`);
  return hours < 48 ? say(`${hours} h ago`, `${hours} 小时前`) : say(`${days} days ago`, `${days} 天前`);
}

export function describeTurn(turn: Turn, edits: readonly FileEdit[], now: number, say: Speaker): string {
  const lines = edits.slice(0, LISTED).flatMap((edit) => {
    const fence = "`".repeat(Math.max(2, ...(edit.patch?.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
    return [`- ${describeEdit(turn.folder, edit, say)}`, ...(edit.patch ? [`${fence}diff`, edit.patch, fence] : [])];
  });
  const [when, where] = [ago(now - turn.at, say), shown("/nowhere", turn.folder)];
  const head =
    edits.length > 0
      ? say(`Changed ${when}, in ${where}:`, `${when}在 ${where} 中的改动：`)
      : say(`No file changed ${when}, in ${where}:`, `${when}在 ${where} 中没有改动文件：`);
  return [head, ...lines, ...more(edits.length, say), ...beyondLines([turn], say)].join("\n");
}

export function describeSteps(folder: string, done: Outcome["done"], say: Speaker = (en) => en): string[] {
  const steps = withoutFolders(done, ({ from, to }) => (to ?? from)?.kind === "dir");
  const verbOf = ({ from, to }: Outcome["done"][number]): string =>
    !to ? say("removed", "已移除") : from ? say("restored", "已还原") : say("brought back", "已找回");
  return [
    ...steps.slice(0, LISTED).map((step) => `- ${verbOf(step)} ${shown(folder, step.path)}`),
    ...more(steps.length, say),
  ];
}

export function describeOutcome(outcome: Outcome, pluginId: string, say: Speaker): string {
  const { did, wasInterrupted, turns, done, left } = outcome;
  const folder = turns[0]?.folder ?? "/";
  const [en, zh] = did === "undo" ? ["Undone:", "撤销"] : ["Redone:", "重做"];
  const head = wasInterrupted
    ? say(`Finished the ${did} that was interrupted:`, `已完成此前中断的${zh}：`)
    : say(en, `已${zh}：`);
  const kept = [...left].map(([path, why]) => `- ${shown(folder, path)}: ${reasonIn(say, why)}`);
  const back = say(`/${pluginId} redo reverses this.`, `发送 /${pluginId} redo 可恢复。`);
  return [
    ...(done.length > 0 ? [head, ...describeSteps(folder, done, say)] : [say("Nothing was changed.", "没有改动。")]),
    ...(kept.length > 0
      ? [say("Left as it is:", "保持原样："), ...kept.slice(0, LISTED), ...more(kept.length, say)]
      : []),
    ...(did === "undo" ? beyondLines(turns, say) : []),
    ...(did === "undo" && done.length > 0 ? [back] : []),
  ].join("\n");
}
