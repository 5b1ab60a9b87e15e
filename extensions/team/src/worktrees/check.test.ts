import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { tempDir } from "../../../../tests/support.ts";
import { runCheck } from "./check.ts";

it("has Windows end the whole tree of a check that takes too long, before it answers", async () => {
  const dir = tempDir();
  writeFileSync(join(dir, "taskkill"), `#!/bin/sh\nkill "$4"\necho "$@" > "${dir}/asked"`, { mode: 0o755 });
  vi.stubEnv("PATH", `${dir}:${process.env.PATH}`);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await runCheck(["sleep", "60"], dir, 50, "win32")).toBe("it took more than 0.05 s");
  expect(readFileSync(join(dir, "asked"), "utf8")).toMatch(/^\/T \/F \/PID \d+\n$/);
});

it("names a shell that is not there", async () => {
  expect(await runCheck([join(tempDir(), "pwsh")], tempDir(), 60_000)).toMatch(/pwsh ENOENT/);
});
