import { hash } from "node:crypto";
import { existsSync, globSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";

const idOf = (object: Buffer): string => hash("sha1", object);

/**
 * Contents as git's loose objects, in a folder of Chela's own. No git is needed, yet `git cat-file` reads them, and a
 * repository can be asked by the same id whether it has one too.
 */
export class Objects {
  readonly #dir: string;

  constructor(dir: string) {
    this.#dir = dir;
  }

  has(id: string): boolean {
    return existsSync(this.#pathOf(id));
  }

  put(bytes: Buffer): string {
    const object = Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes]);
    const id = idOf(object);
    if (this.has(id)) return id;
    const [path, draft] = [this.#pathOf(id), `${this.#pathOf(id)}.${process.pid}`];
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    try {
      writeFileSync(draft, deflateSync(object, { level: 1 }), { mode: 0o600 });
      renameSync(draft, path);
    } catch (error) {
      rmSync(draft, { force: true });
      throw error;
    }
    return id;
  }

  get(id: string): Buffer {
    if (!this.has(id)) throw new Error("its saved copy is gone");
    const object = inflateSync(readFileSync(this.#pathOf(id)));
    if (idOf(object) !== id) throw new Error("its saved copy is damaged");
    return object.subarray(object.indexOf(0) + 1);
  }

  remove(id: string): void {
    rmSync(this.#pathOf(id), { force: true });
  }

  /** With the drafts that a killed process left. */
  writtenBefore(time: number): string[] {
    const ids = globSync("*/*", { cwd: this.#dir }).map((path) => path.replace(/[/\\]/, ""));
    return ids.filter((id) => statSync(this.#pathOf(id)).mtimeMs < time);
  }

  #pathOf(id: string): string {
    return join(this.#dir, id.slice(0, 2), id.slice(2));
  }
}
