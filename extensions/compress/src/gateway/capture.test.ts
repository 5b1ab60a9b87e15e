import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tempDir } from "../../../../core/testing.ts";
import { wrapCommand } from "./capture.ts";
import { obstacleFor } from "./capture-policy.ts";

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
    expect(obstacleFor({ tools: { exec } }, "main")).toBeDefined();
    expect(obstacleFor({ agents: { entries: { main: { tools: { exec } } } } }, "main")).toBeDefined();
  },
);
