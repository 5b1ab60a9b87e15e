import { type FSWatcher, readFileSync, type Stats, watch } from "node:fs";
import { join, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { nameOf, raw } from "./names.ts";
import { isYoung, namesIn, type Saver, stampOf, statOf } from "./saver.ts";
import { type Change, isSame, type State } from "./state.ts";

const MAX_FILES = 100_000;
/** Far below the 16,384 events at which Linux starts to drop them, without a word through Node. */
const TRUSTED_EVENTS = 4000;
/** Only there is an event queued by the time that its cause returns. Elsewhere every look reads every folder. */
const WATCHES = process.platform === "linux";
const ALWAYS_IGNORED = ["node_modules/", "__pycache__/", ".venv/"];

interface Entry {
  state: State;
  /** Empty when the file has to be read again. */
  stamp: string;
  folder?: Folder;
}

interface Folder {
  path: string;
  entries: Map<string, Entry>;
  /** What was there, and ignored. Should a rule change, it has not been created. */
  ignored: Set<string>;
  /** Innermost first. */
  rules: { base: string; patterns: Ignore }[];
  watcher?: FSWatcher;
}

export class TooLarge extends Error {}

/** One folder as it was at the last look, with each file saved. A look costs as much as has changed. */
export class Tree {
  readonly #root: Folder;
  readonly #saver: Saver;
  readonly #skipped: readonly string[];
  readonly #maxBytes: number;
  readonly #dirty = new Map<Folder, Set<string>>();
  #events = 0;
  #isBlind = !WATCHES;
  #identity = "";
  #changes: Change[] = [];
  #seen = { files: 0, bytes: 0 };

  constructor(root: string, saver: Saver, { skipped, maxBytes }: { skipped: readonly string[]; maxBytes: number }) {
    this.#root = { path: root, entries: new Map(), ignored: new Set(), rules: [] };
    this.#saver = saver;
    this.#skipped = skipped;
    this.#maxBytes = maxBytes;
  }

  /** What changed since the last look. The first finds nothing, and throws `TooLarge` before it saves much. */
  look(): Change[] {
    const stats = statOf(this.#root.path);
    const identity = `${stats?.ino} ${stats?.birthtimeMs}`;
    const isFirst = this.#identity === "";
    const dirty = [...this.#dirty];
    const isAll = this.#isBlind || identity !== this.#identity || this.#events > TRUSTED_EVENTS;
    this.#dirty.clear();
    this.#events = 0;
    this.#seen = { files: 0, bytes: 0 };
    if (isFirst) this.#measure(this.#root.path, []);
    if (isAll) this.#scan(this.#root, [], isFirst);
    else for (const [folder, names] of dirty) this.#refreshNames(folder, names);
    this.#identity = identity;
    return this.#changes.splice(0);
  }

  *states(folder = this.#root): Generator<[string, Entry]> {
    for (const [name, entry] of folder.entries) {
      yield [join(folder.path, name), entry];
      if (entry.folder) yield* this.states(entry.folder);
    }
  }

  close(): void {
    this.#root.watcher?.close();
    for (const [, { folder }] of this.states()) folder?.watcher?.close();
  }

  #measure(path: string, outer: Folder["rules"]): void {
    const names = namesIn(path);
    const rules = rulesIn(path, names, outer);
    for (const each of names.map((name) => join(path, name))) {
      const stats = statOf(each);
      if (!stats || this.#isIgnored(rules, each, stats)) continue;
      if (stats.isDirectory()) this.#measure(each, rules);
      else if (this.#saver.fits(stats)) this.#seen.bytes += stats.size;
      if (++this.#seen.files > MAX_FILES) throw new TooLarge(`it has over ${MAX_FILES.toLocaleString("en")} files`);
      if (this.#seen.bytes > this.#maxBytes) throw new TooLarge(`it holds over ${this.#maxBytes / 2 ** 20} MB`);
    }
  }

  #refreshNames(folder: Folder, names: Set<string>): void {
    // It was removed by an earlier step of this look.
    if (!folder.watcher) return;
    const outer = folder.rules.filter(({ base }) => base !== folder.path);
    if (names.has(".gitignore")) this.#scan(folder, outer, false);
    else for (const name of names) this.#refresh(folder, name, false);
  }

  /** `isOld` takes what it finds for having been there all along. */
  #scan(folder: Folder, outer: Folder["rules"], isOld: boolean): void {
    // Before the listing, so that nothing falls between the two.
    this.#watch(folder);
    const names = namesIn(folder.path);
    folder.rules = rulesIn(folder.path, names, outer);
    for (const name of new Set([...folder.entries.keys(), ...folder.ignored, ...names]))
      this.#refresh(folder, name, isOld);
  }

  #refresh(folder: Folder, name: string, isOld: boolean): void {
    const path = join(folder.path, name);
    const [stats, old] = [statOf(path), folder.entries.get(name)];
    if (stats && !old && this.#isIgnored(folder.rules, path, stats)) return void folder.ignored.add(name);
    const isAdopted = folder.ignored.delete(name) || isOld;
    const stamp = stats && !isYoung(stats) ? stampOf(stats) : "";
    if (old && !old.folder && stamp && stamp === old.stamp && !old.state.lost) return;
    const state = this.#saver.save(path, stats);
    if (old?.folder && state?.kind !== "dir") this.#drop(old.folder);
    // A file that could not be saved before, and is unchanged, only gains its copy.
    const isUnchanged = isSame(old?.state ?? null, state) || (stamp !== "" && stamp === old?.stamp);
    if (!isAdopted && !isUnchanged) this.#changes.push({ path, before: old?.state ?? null, after: state });
    if (!state) return void folder.entries.delete(name);
    const entry: Entry = { state, stamp };
    folder.entries.set(name, entry);
    if (state.kind !== "dir") return;
    entry.folder = old?.folder ?? { path, entries: new Map(), ignored: new Set(), rules: [] };
    this.#scan(entry.folder, folder.rules, isAdopted);
  }

  #drop(folder: Folder): void {
    for (const each of [folder, ...Array.from(this.states(folder), ([, entry]) => entry.folder ?? [])].flat()) {
      each.watcher?.close();
      each.watcher = undefined;
    }
    for (const [path, { state }] of this.states(folder)) this.#changes.push({ path, before: state, after: null });
  }

  #watch(folder: Folder): void {
    // The folder may be another of the same name.
    const earlier = folder.watcher;
    try {
      folder.watcher = this.#isBlind
        ? undefined
        : watch(raw(folder.path), { encoding: "buffer", persistent: false }, (_event, name) => {
            this.#events++;
            if (name) this.#dirty.set(folder, (this.#dirty.get(folder) ?? new Set<string>()).add(nameOf(name)));
          }).on("error", () => this.#goBlind());
    } catch {
      this.#goBlind();
    }
    earlier?.close();
  }

  #goBlind(): void {
    this.#isBlind = true;
  }

  #isIgnored(rules: Folder["rules"], path: string, stats: Stats): boolean {
    if (path.endsWith(`${sep}.git`) || this.#skipped.includes(path)) return true;
    for (const { base, patterns } of rules) {
      const inside = path.slice(base.length + 1).replaceAll(sep, "/") + (stats.isDirectory() ? "/" : "");
      const { ignored, unignored } = patterns.test(inside);
      // A workspace usually ignores the repositories that were cloned into it.
      if (ignored || unignored) return ignored && !(stats.isDirectory() && statOf(join(path, ".git")));
    }
    return false;
  }
}

/** A repository starts afresh, as it does for git. */
function rulesIn(base: string, names: readonly string[], outer: Folder["rules"]): Folder["rules"] {
  const isTop = outer.length === 0 || names.includes(".git");
  const file = join(base, ".gitignore");
  const own = names.includes(".gitignore") && statOf(file)?.isFile() ? readFileSync(raw(file), "utf8") : "";
  if (!isTop && !own) return outer;
  const patterns = ignore({ allowRelativePaths: true, ignorecase: false })
    .add(isTop ? ALWAYS_IGNORED : [])
    .add(own);
  return [{ base, patterns }, ...(isTop ? [] : outer)];
}
