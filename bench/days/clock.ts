import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packageRoot } from "../../core/lib/index.ts";

/** A gateway's wall clock, which can be set ahead. Its timers run as usual. */
export class Clock {
  aheadMs = 0;
  readonly #dir = mkdtempSync(join(tmpdir(), "chela-clock-"));
  readonly #file = join(this.#dir, "ahead");
  readonly env = {
    RIG_CLOCK: this.#file,
    NODE_OPTIONS: `--require ${JSON.stringify(join(packageRoot(), "scripts", "rig", "clock.cjs"))}`,
  };

  constructor() {
    writeFileSync(this.#file, "0");
    process.once("exit", () => rmSync(this.#dir, { recursive: true, force: true }));
  }

  now(): number {
    return Date.now() + this.aheadMs;
  }

  async advanceTo(time: number): Promise<void> {
    this.aheadMs += Math.max(0, time - this.now());
    writeFileSync(`${this.#file}.next`, String(this.aheadMs));
    renameSync(`${this.#file}.next`, this.#file);
    await sleep(50);
  }
}
