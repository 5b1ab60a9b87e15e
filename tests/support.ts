import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { resolvePath } from "../core/lib/index.ts";
import { createRuntime, type Runtime, type RuntimeOptions, type ScopeFacts } from "../core/runtime/index.ts";
import type { Extension, Parts, Running, Scope, Tool, ToolCall } from "../core/sdk.ts";
import { base } from "../extensions/base/descriptor.ts";
import { createHost } from "../hosts/openclaw/host.ts";
import { describeCall } from "../hosts/openclaw/rules/tools.ts";
import type { HostLink } from "../hosts/openclaw/types.ts";
import { vocabulary } from "../hosts/vocabulary.ts";

/** A folder that is deleted when the current test ends. */
export function tempDir(): string {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "chela-test-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  return dir;
}

interface TestOptions extends Partial<Omit<RuntimeOptions, "host">>, Partial<Pick<HostLink, "api" | "stateDir">> {
  /** Chela's own. */
  settings?: Record<string, unknown>;
  hostConfig?: HostLink["config"];
}

/**
 * A real runtime on a temporary directory, with `base` first. It also serves as any function's `cx`. Pass another's
 * `host.stateDir`, after closing it, to restart on its data.
 */
export function testRuntime(
  extensions: readonly Extension[] = [],
  { settings = {}, stateDir = tempDir(), hostConfig, api, ...options }: TestOptions = {},
): Runtime {
  const config = { plugins: { entries: { chela: { config: settings } } } };
  const runtime = createRuntime({
    extensions: [...new Set([base, ...extensions])],
    host: createHost({ stateDir, api, pluginId: options.pluginId ?? "chela", config: hostConfig ?? (() => config) }),
    vocabulary,
    dataDir: join(stateDir, "chela"),
    warn: () => {},
    ...options,
  });
  onTestFinished(() => runtime.close());
  return runtime;
}

/** An extension as the runtime created it. */
export function partsOf({ bundle }: Runtime, id: string): Running {
  return bundle.installed.find((each) => each.id === id) as Running;
}

export function toolOf({ bundle }: Runtime, name: string): Tool {
  return bundle.tools.find((tool) => tool.name === name) as Tool;
}

/** A direct call, as the host's adapter would describe it. */
export function testCall(
  scope: Scope,
  tool: string,
  params: ToolCall["params"],
  more: Partial<ToolCall> = {},
): ToolCall {
  const facts = describeCall(tool, params);
  const paths = facts.paths.map((path) => resolvePath(scope.cwd, path));
  return { ...facts, id: crypto.randomUUID(), tool, params, scope, via: "direct", paths, startedAt: 0, ...more };
}

/** A turn by the owner, who sees every tool, unless `facts` say otherwise. */
export function testScope(cx: Runtime, sessionKey = "agent:main:main", facts: ScopeFacts = {}): Scope {
  const visibleTools = cx.bundle.tools.map((tool) => tool.name);
  return cx.sessions.beginTurn(sessionKey, {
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

/** A small extension for a test of core. */
export function testExtension(id: string, parts: Parts, declared: Partial<Extension> = {}): Extension {
  return { id, description: "", needs: [], create: () => parts, ...declared };
}
