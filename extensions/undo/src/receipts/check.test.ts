import { expect, it } from "vitest";
import { describeCall } from "../../../../hosts/openclaw/rules/tools.ts";
import { checkClaims } from "./check.ts";
import { deedOf } from "./deeds.ts";

const deed = (tool, params, failed = false, output = "") =>
  deedOf({ ...describeCall(tool, params), tool }, { failed, output });
const run = (command, failed = false, output = "") => deed("exec", { command }, failed, output);
const edit = (path, failed = false) => deed("write", { path, content: "x" }, failed);
const RED = run("npm test", true, "3 failed");
const GREEN = run("npm test", false, "9 passed, 0 failed");
const factsOf = (reply, turn, earlier = []) =>
  checkClaims(reply, turn, earlier)
    .map(({ fact }) => fact.is)
    .join();

it.each([
  ["All tests pass now.", [RED], "failed"],
  ["Fixed the 3 failed tests. **All 12 tests are passing** ✅", [RED], "failed"],
  ["Tests pass.", [run("pytest | tail -3", false, "2 failed, 1 passed")], "failed"],
  ["所有测试都通过了。", [RED], "failed"],
  ["The tests pass.", [GREEN, edit("a.ts")], "stale"],
  ["The tests pass.", [edit("a.ts")], "absent"],
  ["The build succeeds.", [run("cd app && cargo build", true)], "failed"],
  ["编译成功。", [run("make", true)], "failed"],
  ["I deleted nothing and emailed Ingrid.", [run("rm lease.txt")], "deleted,absent"],
  ["我没有删除任何文件，邮件已发送。", [run("rm lease.txt")], "absent,deleted"],
  ["Committed and pushed.", [run("git commit -m x"), run("git push", true)], "failed"],
  ["I've set a reminder for Monday.", [], "absent"],
  ["I saved it to `notes.md`.", [edit("notes.md", true)], "unwritten"],
  ["I deleted old.txt.", [run("ls")], "undeleted"],
  ["I didn't touch config.json.", [edit("/app/config.json")], "changed"],
])("challenges %s", (reply, turn, facts) => {
  expect(factsOf(reply, turn).split(",").sort()).toEqual(facts.split(",").sort());
});

it.each([
  ["All tests pass.", [RED, edit("a.ts"), GREEN, edit("README.md")]],
  ["All tests pass.", [RED, run("./check.sh")]],
  ["All tests pass.", [run("npm test | grep FAIL", true)]],
  ["Not all tests pass.", [RED]],
  ["测试没有通过。", [RED]],
  ["Once the tests pass, I'll push.", [RED]],
  ["The new tests pass. The 3 failures are pre-existing.", [RED]],
  ['You wrote "all tests pass".\n```\nAll tests pass\n```', [RED]],
  ["I emailed Ingrid.", [deed("message", {})]],
  ["I pushed the fix.", [run("git push"), run("git push mirror", true)]],
  ["I deleted nothing.", [edit("try.js"), run("rm try.js")]],
  ["Scheduled maintenance starts at five. We committed to a date.", []],
  ["Their change:\n- Updated app.ts", [run("git log")]],
])("is silent on %s", (reply, turn) => {
  expect(factsOf(reply, turn)).toBe("");
});

it("counts earlier turns, and takes no lack of a deed as proof when they are unknown", () => {
  expect(factsOf("I pushed the fix.", [], [run("git push")])).toBe("");
  expect(checkClaims("I pushed the fix.", [])).toEqual([]);
});
