import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { tempDir } from "../core/testing.ts";

export interface Terminal {
  stateDir: string;
  cwd: string;
  run(args: string[], input?: string | Buffer): { status: number | null; stdout: string; stderr: string };
}

/** Runs the real `chela` program, with a state directory and a working directory of its own. */
export function testTerminal(): Terminal {
  const [stateDir, cwd] = [tempDir(), tempDir()];
  const env = { PATH: process.env.PATH, HOME: stateDir, OPENCLAW_STATE_DIR: stateDir };
  const bin = join(import.meta.dirname, "bin.js");
  return {
    stateDir,
    cwd,
    run: (args, input) =>
      spawnSync(process.execPath, [bin, ...args], { cwd, env, input, encoding: "utf8", maxBuffer: 2 ** 28 }),
  };
}
