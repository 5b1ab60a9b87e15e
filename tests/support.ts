import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { App, type AppOptions } from "../core/runtime/runtime.ts";
import type { Extension } from "../core/contract/extension.ts";
import type { Scope } from "../core/contract/scope.ts";
import type { ScopeFacts } from "../core/services/sessions.ts";

/** A folder that is deleted when the current test ends. */
export function tempDir(): string {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "chela-test-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  return dir;
}

/** A real app on a temporary directory. Pass another app's `stateDir`, after closing it, to restart on its data. */
export function testApp(
  extensions: Extension[] = [],
  {
    settings = {},
    stateDir = tempDir(),
    ...options
  }: Partial<AppOptions> & { settings?: Record<string, unknown> } = {},
): App {
  const config = { plugins: { entries: { chela: { config: settings } } } };
  const app = new App({
    extensions,
    stateDir,
    dataDir: join(stateDir, "chela"),
    hostConfig: () => config,
    warn: () => {},
    ...options,
  });
  onTestFinished(() => app.close());
  return app;
}

/** A turn by the owner, who sees every tool, unless `facts` say otherwise. */
export function testScope(app: App, sessionKey = "agent:main:main", facts: ScopeFacts = {}): Scope {
  const visibleTools = app.tools.map((tool) => tool.name);
  return app.sessions.beginTurn(sessionKey, {
    runId: crypto.randomUUID(),
    senderId: "owner",
    isOwner: true,
    visibleTools,
    ...facts,
  });
}

/** Until the test ends, a second passes at each look at the clock that waits for locks go by. */
export function hurryLockWaits(): void {
  let now = performance.now();
  const clock = vi.spyOn(performance, "now").mockImplementation(() => {
    now += 1000;
    return now;
  });
  onTestFinished(() => clock.mockRestore());
}
