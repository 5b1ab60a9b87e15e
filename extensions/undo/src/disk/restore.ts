import { chmodSync, mkdirSync, renameSync, rmdirSync, rmSync, symlinkSync, unlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { codeOf, messageOf } from "../../../../core/lib/index.ts";
import { raw } from "./names.ts";
import type { Objects } from "./objects.ts";
import { isDirect, type Saver, statOf } from "./saver.ts";
import { isSame, type State } from "./state.ts";

const DRAFT = ".chela-undo.tmp";
export const CHANGED_SINCE = "it has changed since";

export interface Step {
  path: string;
  from: State | null;
  to: State | null;
}

/** It may be gone already, or be what replaces it. */
function remove(path: string, wasFolder: boolean): void {
  if (isDirect(path) && statOf(path)?.isDirectory() === wasFolder) (wasFolder ? rmdirSync : unlinkSync)(raw(path));
}

function create(objects: Objects, path: string, { kind, id, mode }: State): void {
  if (!isDirect(path)) throw new Error("its folder has become a link");
  mkdirSync(raw(dirname(path)), { recursive: true });
  if (kind === "dir") return void mkdirSync(raw(path), { recursive: true });
  const draft = raw(join(dirname(path), DRAFT));
  try {
    if (kind === "link") symlinkSync(objects.get(id), draft);
    else {
      writeFileSync(draft, objects.get(id), { mode: 0o600, flag: "wx", flush: true });
      chmodSync(draft, mode);
    }
    renameSync(draft, raw(path));
  } finally {
    rmSync(draft, { force: true });
  }
}

/**
 * Takes each path from one state to another, and returns those that it left, with the reason. A path is touched only
 * while it is as expected and saved, and steps that are done already are passed over, so a killed run can be repeated.
 */
export function restore(objects: Objects, saver: Saver, steps: readonly Step[]): Map<string, string> {
  const left = new Map<string, string>();
  const attempt = (path: string, work: () => void): void => {
    try {
      if (!left.has(path)) work();
    } catch (error) {
      left.set(path, codeOf(error) === "ENOTEMPTY" ? "other files are in it" : codeOf(error) || messageOf(error));
    }
  };
  const changesKind = ({ from, to }: Step): boolean =>
    from !== null && (!to || (from.kind === "dir") !== (to.kind === "dir"));
  const due = steps
    .toSorted((a, b) => a.path.length - b.path.length)
    .filter((step) => {
      const { path, from, to } = step;
      if (statOf(join(dirname(path), DRAFT))) attempt(path, () => rmSync(raw(join(dirname(path), DRAFT))));
      const present = isDirect(path) ? saver.save(path) : null;
      if (isSame(present, to)) return false;
      // Between the two halves of a step, there is nothing, or a folder that lacks its mode.
      const isHalfway = present
        ? present.kind === "dir" && to?.kind === "dir" && from?.kind !== "dir"
        : changesKind(step);
      if (!isSame(present, from) && !isHalfway) left.set(path, CHANGED_SINCE);
      else if (present?.lost || to?.lost) left.set(path, (present?.lost ?? to?.lost) as string);
      else if (to && to.kind !== "dir") attempt(path, () => objects.get(to.id));
      return !left.has(path);
    });
  for (const { path, from } of due.filter(changesKind).reverse())
    attempt(path, () => remove(path, from?.kind === "dir"));
  for (const { path, to } of due) if (to) attempt(path, () => create(objects, path, to));
  // Last, because a folder's mode may forbid writing in it.
  for (const { path, to } of due.toReversed())
    if (to?.kind === "dir") attempt(path, () => chmodSync(raw(path), to.mode));
  return left;
}
