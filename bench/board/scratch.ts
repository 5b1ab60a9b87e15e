import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Runtime } from "../../core/runtime/index.ts";
import { base } from "../../extensions/base/descriptor.ts";
import { board } from "../../extensions/board/descriptor.ts";
import { startServer } from "../../extensions/board/src/server/service.ts";
import { openStandalone } from "../../hosts/cli/standalone.ts";

/** Runs `work` on a board of its own, served on a free loopback port. */
export async function withBoard<T>(work: (runtime: Runtime, url: string) => Promise<T>): Promise<T> {
  const dir = mkdtempSync(join(tmpdir(), "chela-bench-"));
  const runtime = openStandalone({ extensions: [base, board], stateDir: dir, dataDir: dir });
  const server = await startServer(runtime, 0);
  try {
    return await work(runtime, server.url);
  } finally {
    await server.stop();
    runtime.close();
    rmSync(dir, { recursive: true, force: true });
  }
}

export function cpuMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}
