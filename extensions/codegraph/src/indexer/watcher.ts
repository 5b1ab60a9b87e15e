import { type FSWatcher, watch } from "node:fs";
import { join } from "node:path";

/** Linux has no recursive watch of its own, and Node's imitation watches ignored folders too. */
const IS_RECURSIVE = process.platform !== "linux";

/** Watches the indexed folders, and says which paths may have changed. */
export class Watcher {
  readonly #root: string;
  readonly #onChange: (path: string) => void;
  readonly #watchers = new Map<string, FSWatcher>();
  /** False once the system has refused a watch. Changes must then be found by scanning. */
  isComplete = true;

  constructor(root: string, onChange: (path: string) => void) {
    this.#root = root;
    this.#onChange = onChange;
  }

  follow(folders: readonly string[]): void {
    const indexed = new Set(folders);
    this.close();
    this.isComplete = true;
    for (const folder of IS_RECURSIVE ? [""] : folders) {
      const onEvent = (_event: string, name: string | null): void => {
        const path = folder + (name ?? "").replaceAll("\\", "/");
        if (indexed.has(path.slice(0, path.lastIndexOf("/") + 1))) this.#onChange(path);
      };
      try {
        const watcher = watch(join(this.#root, folder), { recursive: IS_RECURSIVE, persistent: false }, onEvent);
        this.#watchers.set(
          folder,
          watcher.on("error", () => this.#onChange(folder)),
        );
      } catch {
        this.isComplete = false;
      }
    }
  }

  close(): void {
    for (const watcher of this.#watchers.values()) watcher.close();
    this.#watchers.clear();
  }
}
