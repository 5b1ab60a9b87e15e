import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Retention } from "../contract/extension.ts";
import { troubleOf } from "../lib/sqlite/troubles.ts";
import type { Cx } from "../services/needs.ts";

const RETRY_MS = 2000;

/** The host tells of a deleted conversation only once, so forgetting it is tried until it works. */
export class Deletions {
  readonly #cx: Cx<"host" | "dataDir">;
  readonly #keepers: () => Map<string, Retention>;
  /** An owed deletion is the name of an empty file in here, which even a full disk can usually take. */
  readonly #folder: string;
  readonly #retries = new Map<string, NodeJS.Timeout>();

  constructor(cx: Cx<"host" | "dataDir">, keepers: () => Map<string, Retention>) {
    this.#cx = cx;
    this.#keepers = keepers;
    this.#folder = join(cx.dataDir, "deletions", cx.pluginId);
  }

  async forget(sessionKey: string): Promise<void> {
    const { faults, host } = this.#cx;
    let isOwed = false;
    for (const [id, keeper] of this.#keepers()) {
      try {
        await keeper.forget(sessionKey);
      } catch (error) {
        faults.as(id).report(error);
        isOwed = troubleOf(error) !== undefined;
        if (isOwed) break;
      }
    }
    if (host.keys.read(sessionKey).incognito) return;
    clearTimeout(this.#retries.get(sessionKey));
    this.#retries.delete(sessionKey);
    if (isOwed) this.#retries.set(sessionKey, setTimeout(() => this.forget(sessionKey), RETRY_MS).unref());
    faults.containSync(() => {
      const file = join(this.#folder, Buffer.from(sessionKey).toString("base64url"));
      if (!isOwed) return existsSync(file) && rmSync(file);
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      writeFileSync(file, "");
    });
  }

  /** Applies those that an earlier process still owed. */
  async settle(): Promise<void> {
    const names = this.#cx.faults.containSync(() => (existsSync(this.#folder) ? readdirSync(this.#folder) : []));
    for (const name of names ?? []) await this.forget(Buffer.from(name, "base64url").toString());
  }
}
