import { join } from "node:path";
import { expect, it } from "vitest";
import { testApp } from "../../tests/support.ts";

it("reports a full disk once, whoever meets it, and again when it comes back after an hour", () => {
  let now = 0;
  const lines = [];
  const app = testApp([], { now: () => now, warn: (line) => lines.push(line) });
  const failure = (code, path) => Object.assign(new Error(`${code} ${path}`), { code, path });
  app.faults.report("memory", failure("SQLITE_FULL"));
  app.faults.report("compress", failure("ENOSPC", join(app.dataDir, "captures", "one")));
  app.faults.report("memory", failure("ENOSPC", "/workspace/note.md"));
  expect(lines).toEqual([
    expect.stringMatching(/^chela storage: .* full disk/),
    "chela memory: ENOSPC /workspace/note.md",
  ]);
  now += 3_600_001;
  expect(app.faults.list()).toEqual([]);
  app.faults.report("team", failure("SQLITE_FULL"));
  expect(lines[2]).toBe(lines[0]);
});
