import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tempDir, testRuntime } from "../../../../tests/support.ts";
import { wrapCommand } from "./capture.ts";
import { noticesWrapper, obstacleFor } from "./capture-policy.ts";

describe.each(["/bin/sh", "/bin/bash", "/bin/zsh"].filter(existsSync))("under %s", (shell) => {
  const run = (command) => {
    const { stdout, stderr, status } = spawnSync(shell, ["-c", command], { encoding: "utf8", input: "typed\n" });
    return { output: stdout + stderr, status };
  };

  it.each([
    "echo out; echo err >&2; exit 7",
    "false | true",
    `echo "it's" '$HOME' # a comment`,
    "cat <<'END'\na ) b\nEND",
    "read line; echo $line",
    "set -e; false; echo unreachable",
  ])("runs %j as it would have run", (command) => {
    const path = join(tempDir(), "it's here");
    const plain = run(command);
    expect(run(wrapCommand(command, path))).toEqual(plain);
    expect([readFileSync(path, "utf8"), Number(readFileSync(`${path}.exit`, "utf8"))]).toEqual([
      plain.output,
      plain.status,
    ]);
  });

  it("keeps the end of an output that is too long to copy", () => {
    const path = join(tempDir(), "long");
    const command = wrapCommand("head -c 40000000 /dev/zero; echo 1 failed; exit 2", path);
    const { stdout, status } = spawnSync(shell, ["-c", command], { maxBuffer: 2 ** 26 });
    expect([stdout.length, status, readFileSync(path, "utf8")]).toEqual([40_000_009, 2, ""]);
    expect(String(readFileSync(`${path}.end`).subarray(-9))).toBe("1 failed\n");
  });

  it("keeps output and exit code when the copy cannot be written", () => {
    expect(run(wrapCommand("echo out; exit 4", join(tempDir(), "gone", "file")))).toEqual({
      output: "out\n",
      status: 4,
    });
  });
});

it.each([{ mode: "ask" }, { security: "allowlist" }, { ask: "always" }, { host: "node" }])(
  "stays away from exec policy %j",
  (exec) => {
    expect(obstacleFor(testRuntime([], { hostConfig: () => ({ tools: { exec } }) }), "main")).toBeDefined();
    expect(
      obstacleFor(
        testRuntime([], { hostConfig: () => ({ agents: { entries: { main: { tools: { exec } } } } }) }),
        "main",
      ),
    ).toBeDefined();
  },
);

it.each([
  ["npm test -- 'a=1&b=2' # top, then kill", false],
  ['grep -r "sudo" top 2>&1 | head', false],
  ["cat > a.sh <<'END'\nserver &\nkill $!\nEND", false],
  ["lint & test & wait", false],
  ["server & npm test", true],
  ["echo $(ps aux)", true],
  ["ls | xargs /bin/kill", true],
  ["timeout 5 bash -c 'server &'", true],
])("finds whether %j would notice the wrapper: %s", (command, notices) => {
  expect(noticesWrapper(command)).toBe(notices);
});
