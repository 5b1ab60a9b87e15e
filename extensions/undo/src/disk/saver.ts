import { lstatSync, readdirSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { LRUCache } from "lru-cache";
import { codeOf } from "../../../../core/lib/index.ts";
import { nameOf, raw, realPath } from "./names.ts";
import type { Objects } from "./objects.ts";
import type { State } from "./state.ts";

/** A file can change twice within one tick of the file system's clock, so a stamp this young proves nothing. */
const YOUNG_MS = 50;
const MAX_NAMED_FILES = 20_000;
const MAX_NAMED_BYTES = 2 ** 30;

export interface Named {
  path: string;
  /** With all that is below it. */
  deep?: boolean;
}

export interface Snapshot {
  states: Map<string, State>;
  /** Folders with too much in them to save by name. */
  tooLarge: string[];
}

export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(raw(path), { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(raw(folder), "buffer").map(nameOf);
  } catch {
    return [];
  }
}

/** False when a link has taken the place of one of its folders: what is found there is another file. */
export function isDirect(path: string): boolean {
  let folder = dirname(path);
  while (!statOf(folder) && folder !== dirname(folder)) folder = dirname(folder);
  return !statOf(folder)?.isSymbolicLink() && realPath(folder) === folder;
}

export const stampOf = ({ ino, size, mtimeMs, ctimeMs }: Stats): string => `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
export const isYoung = ({ ctimeMs }: Stats): boolean => Math.abs(Date.now() - ctimeMs) < YOUNG_MS;

/** Saves what is at a path, and reads a file again only when it has changed. */
export class Saver {
  /** A file's object, by its stamp. */
  readonly known = new LRUCache<string, string>({ max: 300_000 });
  readonly #objects: Objects;
  readonly #maxFileBytes: number;

  constructor(objects: Objects, maxFileBytes: number) {
    this.#objects = objects;
    this.#maxFileBytes = maxFileBytes;
  }

  fits({ size }: Stats): boolean {
    return size <= this.#maxFileBytes;
  }

  /** A pipe, socket or device counts as nothing. */
  save(path: string, stats = statOf(path)): State | null {
    const kind = stats?.isFile() ? "file" : stats?.isDirectory() ? "dir" : stats?.isSymbolicLink() && "link";
    if (!stats || !kind) return null;
    const mode = kind === "link" ? 0 : stats.mode & 0o7777;
    if (kind === "dir") return { kind, mode, id: "", size: 0 };
    const lost = (why: string): State => ({
      kind,
      mode,
      id: `${stats.size} ${stats.mtimeMs}`,
      size: stats.size,
      lost: why,
    });
    if (!this.fits(stats)) return lost(`it is over ${this.#maxFileBytes / 2 ** 20} MB`);
    try {
      const stamp = stampOf(stats);
      let id = this.known.get(stamp);
      if (!id || !this.#objects.has(id)) {
        const wasYoung = isYoung(stats);
        id = this.#objects.put(kind === "link" ? readlinkSync(raw(path), "buffer") : readFileSync(raw(path)));
        if (!wasYoung) this.known.set(stamp, id);
      }
      return { kind, mode, id, size: stats.size };
    } catch (error) {
      const code = codeOf(error);
      return lost(code === "ENOSPC" || code === "EDQUOT" ? "the disk is full" : `it could not be saved (${code})`);
    }
  }

  /** Whether ignored or not, and wherever they are. */
  snapshot(named: readonly Named[]): Snapshot {
    const snapshot: Snapshot = { states: new Map(), tooLarge: [] };
    for (const { path, deep } of named.filter((each) => isDirect(each.path))) {
      const found = deep ? this.#below(path) : [path];
      if (!found) snapshot.tooLarge.push(path);
      for (const each of found ?? []) {
        const state = this.save(each);
        if (state) snapshot.states.set(each, state);
      }
    }
    return snapshot;
  }

  #below(top: string): string[] | undefined {
    const paths = [top];
    let bytes = 0;
    for (const path of paths) {
      const stats = statOf(path);
      if (stats?.isDirectory()) for (const name of namesIn(path)) paths.push(join(path, name));
      else if (stats && this.fits(stats)) bytes += stats.size;
      if (paths.length > MAX_NAMED_FILES || bytes > MAX_NAMED_BYTES) return undefined;
    }
    return paths;
  }
}
