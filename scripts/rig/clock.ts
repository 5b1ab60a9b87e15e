import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** A gateway's wall clock that can be set ahead. Its timers run as usual. */
export function movableClock(): { env: NodeJS.ProcessEnv; now(): number; advance(ms: number): Promise<void> } {
  const dir = mkdtempSync(join(tmpdir(), "chela-clock-"));
  process.on("exit", () => rmSync(dir, { recursive: true, force: true }));
  const file = join(dir, "ahead");
  let aheadMs = 0;
  writeFileSync(file, "0");
  return {
    env: { RIG_CLOCK: file, NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "clock.cjs"))}` },
    now: () => Date.now() + aheadMs,
    async advance(ms) {
      aheadMs += ms;
      writeFileSync(`${file}.next`, String(aheadMs));
      renameSync(`${file}.next`, file);
      await sleep(50);
    },
  };
}
