import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { hasLostParent } from "./parent.ts";

it("sees its parent die, also where the parent's id stays", () => {
  const { pid } = spawnSync("true");
  const refuse = () => {
    throw Object.assign(new Error("not permitted"), { code: "EPERM" });
  };
  expect(hasLostParent(process.ppid)).toBe(false);
  expect(hasLostParent(pid)).toBe(true);
  expect(hasLostParent(pid, { ppid: pid, kill: process.kill })).toBe(true);
  expect(hasLostParent(pid, { ppid: pid, kill: refuse })).toBe(false);
});
