import { join } from "node:path";
import { expect, it } from "vitest";
import { testRuntime } from "../../tests/support.ts";

it("reports a full disk once, whoever meets it, and again when it comes back after an hour", () => {
  let now = 0;
  const lines = [];
  const cx = testRuntime([], { now: () => now, warn: (line) => lines.push(line) });
  const failure = (code, path) => Object.assign(new Error(`${code} ${path}`), { code, path });
  cx.faults.as("memory").report(failure("SQLITE_FULL"));
  cx.faults.as("compress").report(failure("ENOSPC", join(cx.dataDir, "captures", "one")));
  cx.faults.as("memory").report(failure("ENOSPC", "/workspace/note.md"));
  expect(lines).toEqual([
    expect.stringMatching(/^chela storage: .* full disk/),
    "chela memory: ENOSPC /workspace/note.md",
  ]);
  now += 3_600_001;
  expect(cx.faults.list()).toEqual([]);
  cx.faults.as("team").report(failure("SQLITE_FULL"));
  expect(lines[2]).toBe(lines[0]);
});
