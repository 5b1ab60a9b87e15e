import { expect, it, onTestFinished, vi } from "vitest";
import { testRuntime } from "../../tests/support.ts";
import { serveWakes, wake } from "./wake.ts";

it("tries again when the host is rebuilding the transcript", async () => {
  const endings = [{ status: "error", error: "Session transcript projection is rebuilding: 1" }, { status: "ok" }];
  const run = vi.fn(async ({ idempotencyKey }) => ({ runId: idempotencyKey }));
  const api = { id: "waker", runtime: { subagent: { run, waitForRun: async () => endings.shift() } } };
  onTestFinished(serveWakes(testRuntime(), api));
  wake(api, "agent:main:main", "Go on.", { readers: "owner", isOwner: true });
  await vi.waitFor(() => expect(endings).toEqual([]), 30_000);
  const [[first], [second]] = run.mock.calls;
  expect(second.message).toBe("Go on.");
  expect(second.idempotencyKey).not.toBe(first.idempotencyKey);
});
