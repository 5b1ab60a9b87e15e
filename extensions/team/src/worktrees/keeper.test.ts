import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir } from "../../../../tests/support.ts";
import { World } from "../daemon/fixtures/world.ts";
import { deliver } from "../messages/outbox.ts";
import { findTasks } from "../tasks/control.ts";
import { closeWorktree, integrate, openWorktree, placeFor } from "./git.ts";
import { WorktreeKeeper } from "./keeper.ts";

/** Two tasks, each of which has changed the file `a` in its worktree. */
async function setUp() {
  const repo = tempDir();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], {
      cwd: repo,
      encoding: "utf8",
    });
  writeFileSync(join(repo, "a"), "old");
  for (const args of [
    ["init", "-qb", "trunk"],
    ["add", "."],
    ["commit", "-qm", "Start"],
  ])
    git(...args);
  const [world, worktree] = [new World(), await placeFor(repo)];
  const job = await world.submit(["x", "../step 1.lock"].map((id) => ({ id, agentId: "a", prompt: id, worktree })));
  const tasks = await findTasks(world.team, job.id);
  for (const task of tasks) {
    await openWorktree(task.worktree);
    writeFileSync(join(task.cwd, "a"), task.prompt);
  }
  return { repo, git, world, job, tree: tasks[0].worktree };
}

it("raises one Conflict while two tasks edit the same file", async () => {
  const { world, job } = await setUp();
  for (let i = 0; i < 2; i++)
    await new WorktreeKeeper(world.team, () => ({})).tend(await findTasks(world.team, job.id));
  const heard = [];
  await deliver(world.team, (_key, notices) => heard.push(...notices));
  expect(heard).toEqual([expect.stringMatching(/^Conflict .* both edit a\./)]);
});

it("merges neither past a failed check, nor unasked, nor over uncommitted changes, and keeps the work", async () => {
  const { repo, git, tree } = await setUp();
  const merge = (options) => integrate(tree, { message: "Work", autoMerge: true, checkMs: 60_000, ...options });
  expect(await merge({ check: ["sh", "-c", "echo red && exit 3"] })).toMatchObject({
    kind: "refused",
    why: expect.stringContaining("red"),
  });
  expect(await merge({ autoMerge: false })).toEqual({ kind: "kept" });
  writeFileSync(join(repo, "a"), "the user's");
  expect((await merge()).kind).toBe("conflict");
  await closeWorktree(tree, "Work");
  expect([readFileSync(join(repo, "a"), "utf8"), git("show", `${tree.branch}:a`), existsSync(tree.path)]).toEqual([
    "the user's",
    "x",
    false,
  ]);

  git("switch", "-qc", "elsewhere");
  expect(await merge()).toEqual({ kind: "merged" });
  expect([readFileSync(join(repo, "a"), "utf8"), git("show", "trunk:a")]).toEqual(["the user's", "x"]);
});
