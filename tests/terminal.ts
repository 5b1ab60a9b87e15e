import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import type { Runtime } from "../core/runtime/index.ts";
import { runProgram } from "../hosts/cli/program.ts";
import { tempDir } from "./support.ts";

interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface Terminal {
  stateDir: string;
  cwd: string;
  run(args: string[], input?: string | Buffer): Finished;
  /** For a command that goes on. It is killed when the test ends. */
  start(args: string[]): ChildProcessWithoutNullStreams;
}

/** Runs the real `chela` program, with a state directory and a working directory of its own. */
export function testTerminal(stateDir: string = tempDir()): Terminal {
  const cwd = tempDir();
  const { PATH, NODE_COMPILE_CACHE } = process.env;
  const env = { PATH, NODE_COMPILE_CACHE, HOME: stateDir, OPENCLAW_STATE_DIR: stateDir };
  const bin = join(import.meta.dirname, "..", "cli", "bin.js");
  return {
    stateDir,
    cwd,
    run: (args, input) =>
      spawnSync(process.execPath, [bin, ...args], { cwd, env, input, encoding: "utf8", maxBuffer: 2 ** 28 }),
    start(args) {
      const child = spawn(process.execPath, [bin, ...args], { cwd, env });
      onTestFinished(() => void child.kill("SIGKILL"));
      return child;
    },
  };
}

/** Runs a command in this process, which costs a hundredth as much. It has no standard input. */
export async function chela(runtime: Runtime, ...args: string[]): Promise<Finished & { bytes: Buffer }> {
  const out: Buffer[] = [];
  const errors: string[] = [];
  const spies = [
    vi.spyOn(process.stdout, "write").mockImplementation((chunk, done) => {
      out.push(Buffer.from(chunk));
      if (typeof done === "function") (done as () => void)();
      return true;
    }),
    vi.spyOn(process.stderr, "write").mockImplementation((text) => errors.push(String(text)) > 0),
    vi.spyOn(console, "error").mockImplementation((text) => void errors.push(`${text}\n`)),
  ];
  try {
    const status = await runProgram(runtime, args);
    const bytes = Buffer.concat(out);
    return { status, bytes, stdout: bytes.toString(), stderr: errors.join("") };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}
