import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir, testCall, testRuntime, testScope } from "../../../../tests/support.ts";
import { team } from "../../descriptor.ts";
import { checkedReply, failedCheck, noteForCheck } from "./checks.ts";
import { endingOf } from "./endings.ts";

it.each([
  ["Sorry, I could not do this", "declined"],
  ["I’m sorry, but I can’t help with that.", "declined"],
  ["**FAILED:** the site wants a login", "declined"],
  ["I was unable to reach the booking site.", "declined"],
  ["Unfortunately I couldn't find any hotels.", "declined"],
  ["I don't have access to the calendar.", "declined"],
  [`${"I tried a mirror, and it timed out. ".repeat(30)}So I could not complete the task.`, "declined"],
  ["抱歉，我无法完成这个任务。", "declined"],
  ["QUESTION: Which dates?", "asked"],
  ["Could you tell me which city you mean?", "asked"],
  ["I could not find any bugs.", "done"],
  ["I couldn't reach the site, so I used the cached prices: 80, 95.", "done"],
  ["I could not open one link. Here are the other three: a, b, c.", "done"],
  ["The function cannot handle empty lists.", "done"],
  ["3 tests FAILED: a, b, c", "done"],
  ["Dear Ann,\n\nThank you for the invitation. Sadly I cannot come.", "done"],
  ["What is the capital of Peru?", "done"],
  ["这个函数无法处理空列表。", "done"],
])("takes %j as %s", (text, kind) => {
  expect(endingOf(text).kind).toBe(kind);
});

it("gives a failed check one chance of repair, and a belied claim none", async () => {
  const outcome = (problems, dispute = undefined) =>
    checkedReply(async () => ({ text: "Done" }), "Go", { check: async () => problems.shift(), dispute });
  expect(await outcome(["missing"])).toEqual({ kind: "done", text: "Done" });
  expect(await outcome(["missing", "empty"])).toEqual({ kind: "failed", error: "its check did not hold: empty" });
  expect(await outcome([], () => "nothing was sent.")).toMatchObject({ kind: "declined" });
});

it("checks a file on the disk, and a command by the host's exit code after the last change", async () => {
  const cx = testRuntime([team]);
  const scope = testScope(cx, "agent:main:subagent:team-1", { cwd: tempDir() });
  const problem = (check) => failedCheck(cx, { check, claim: { sessionKey: scope.sessionKey } });
  expect(await problem({ file: "out.md" })).toContain("missing");
  writeFileSync(join(scope.cwd, "out.md"), "text");
  expect(await problem({ file: "out.md" })).toBeUndefined();

  const after = (tool, params, details) => {
    noteForCheck(cx, testCall(scope, tool, params), { result: { details } });
    return problem({ command: "make test" });
  };
  expect(await after("exec", { command: "make test" }, { exitCode: 2 })).toContain("exited with 2");
  expect(await after("exec", { command: "make test || true" }, { exitCode: 0 })).toContain("not run");
  expect(await after("exec", { command: "make test" }, { sessionId: "p" })).toContain("not run");
  expect(await after("process", { action: "poll", sessionId: "p" }, { exitCode: 0 })).toBeUndefined();
  expect(await after("write", { path: "a", content: "" }, {})).toContain("not run");
});
