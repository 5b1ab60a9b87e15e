import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { App } from "../../core/runtime/runtime.ts";
import { board } from "../../extensions/board/descriptor.ts";
import { startServer } from "../../extensions/board/src/server/service.ts";

/** Runs `work` on a board of its own, served on a free loopback port. */
export async function withBoard<T>(work: (app: App, url: string) => Promise<T>): Promise<T> {
  const dir = mkdtempSync(join(tmpdir(), "chela-bench-"));
  const app = new App({ extensions: [board], stateDir: dir, dataDir: dir });
  const server = await startServer(app, 0);
  try {
    return await work(app, server.url);
  } finally {
    await server.stop();
    app.close();
    rmSync(dir, { recursive: true, force: true });
  }
}

export function cpuMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}
