import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, it } from "vitest";
import { packageRoot } from "../../../core/paths.ts";
import { tempDir } from "../../../core/testing.ts";
import { testRun } from "./fixtures/samples.ts";

function chela(args, input) {
  const env = { ...process.env, CHELA_HOME: tempDir(), OPENCLAW_STATE_DIR: tempDir() };
  return spawnSync(process.execPath, [join(packageRoot(), "cli/bin.js"), "compress", ...args], { input, env });
}

it("shortens piped output, also in PowerShell's UTF-16", () => {
  const { stdout, status } = chela(["--json", "--exit-code", "1"], Buffer.from(`\ufeff${testRun()}`, "utf16le"));
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ kind: "build_log", compressed: expect.stringContaining("1 failed") });
});

it("passes bytes that are not text through", () => {
  const bytes = Buffer.from([0x89, 0x50, 0xff, 0x00]);
  expect(chela([], bytes).stdout).toEqual(bytes);
});
