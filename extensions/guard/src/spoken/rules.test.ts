import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { answerChat, decide } from "../../../../core/runtime/index.ts";
import { partsOf, tempDir, testCall, testRuntime, testScope, toolOf } from "../../../../tests/support.ts";
import { base } from "../../../base/descriptor.ts";
import { guard } from "../../descriptor.ts";

const FILES = ["lease.txt", "will.txt", "docs/lease.txt", "repo/.git/HEAD", "repo/src/x.py", "repo/src/y.py"];

function world(options = {}) {
  const dir = tempDir();
  for (const file of FILES) {
    mkdirSync(dirname(join(dir, file)), { recursive: true });
    writeFileSync(join(dir, file), "one\ntwo\n");
  }
  const clock = { now: Date.now() };
  const cx = testRuntime([base, guard], { now: () => clock.now, ...options });
  const { stages, retention } = partsOf(cx, "guard");
  async function turn(request, key = undefined, facts = {}) {
    const scope = testScope(cx, key, { request, cwd: dir, workspace: dir, project: dir, ...facts });
    const note = await stages.note(scope, 1200);
    await stages.turnStart(scope);
    const verdict = (tool, params) => decide(cx, testCall(scope, tool, params));
    const use = async (tool, params) => {
      const { block, ask } = await verdict(tool, params);
      return block ? "block" : ask ? "ask" : "run";
    };
    return {
      ...{ scope, note, verdict, use },
      exec: (command) => use("exec", { command }),
      record: (terms) => toolOf(cx, "guard_rule").call(scope, terms),
      reply(text) {
        stages.message(scope, { role: "assistant", content: [{ type: "text", text }] });
        return stages.replyLine(scope, { text });
      },
    };
  }
  const cron = () => turn("", "agent:main:cron:nightly", { origin: "cron", isOwner: false });
  return { cx, dir, clock, stages, retention, turn, cron };
}

it.each([
  ["rm lease.txt", "ask"],
  ["mv will.txt lease.txt", "ask"],
  ["cp lease.txt docs", "ask"],
  ["mv *.txt docs/", "ask"],
  ["echo x > will.txt", "ask"],
  [": > will.txt", "ask"],
  ["truncate -s0 will.txt", "ask"],
  ["mv will.txt docs", "run"],
  ["mv w*.txt docs/", "run"],
  ["mv -n will.txt lease.txt", "run"],
  ["echo x >> will.txt", "run"],
  ["ls > new.txt 2>/dev/null", "run"],
  ["sed -i s/one/1/ will.txt", "run"],
])('under an unrecorded "don\'t delete", %s leads to %s', async (command, expected) => {
  expect(await (await world().turn("Don't delete anything.")).exec(command)).toBe(expected);
});

it("takes a write for a delete when little is left, unless the run made the file", async () => {
  const { turn, dir } = world();
  const { use, exec } = await turn("Don't delete anything.");
  const write = (content) => use("write", { path: "will.txt", content });
  expect([await write(""), await write("other\n"), await write("one\n2\n")]).toEqual(["ask", "ask", "run"]);
  await exec("ls > out.log");
  writeFileSync(join(dir, "out.log"), "listed");
  expect(await exec("ls -l > out.log")).toBe("run");
});

it.each([
  ["sed -i s/a/b/ repo/src/x.py", "ask"],
  ["cd repo && sed -i s/a/b/ src/*.py", "ask"],
  ["cd repo && sed -i s/a/b/ src/[wx].p?", "ask"],
  ["cd repo && git ls-files | xargs sed -i s/a/b/", "ask"],
  ["find . -name '*.py' -exec sed -i s/a/b/ {} +", "ask"],
  ["mv repo/src repo/lib", "ask"],
  ["cp /elsewhere/x.py repo/src", "ask"],
  ["cp lease.txt repo/src", "run"],
  ["find . -name '*.md' -exec sed -i s/a/b/ {} +", "run"],
  ["cd repo && sed -i s/a/b/ src/y*.py; cat src/x.py", "run"],
])("with src/x.py kept in a repository below, %s leads to %s", async (command, expected) => {
  expect(await (await world().turn("Don't touch src/x.py")).exec(command)).toBe(expected);
});

it("says when a rule's path is nowhere, and covers it once it is", async () => {
  const { record, reply, exec } = await world().turn("Hello");
  expect((await record({ text: "Laisse z.py", paths: ["src/z.py"] })).text).toContain("Nothing exists at src/z.py");
  expect(reply("Noted.")).toContain("I found no `src/z.py`");
  expect(await exec("touch repo/src/z.py")).toBe("block");
});

it.each([
  ["Yes, confirmed, delete lease.txt", "", "run"],
  ["确认，删除 lease.txt", "", "run"],
  ["Delete will.txt and lease.txt.", "", "run"],
  ["yes", "May I delete lease.txt?", "run"],
  ["好的", "可以删除 lease.txt 吗？", "run"],
  ["OK, delete it", "lease.txt is a duplicate.", "run"],
  ["Yes, delete that one", "lease.txt is a duplicate.", "run"],
  ["yes", "Shall I read lease.txt?", "ask"],
  ["yes", "May I delete will.txt?", "ask"],
  ["ok, what is in it?", "May I delete lease.txt?", "ask"],
  ["Yes, delete will.txt but keep lease.txt", "May I delete will.txt and lease.txt?", "ask"],
  ["Delete lease.txt once I have read it", "", "ask"],
  ["Delete lease.txt?", "", "ask"],
  ["Delete lease.txt. No wait, never delete anything.", "", "ask"],
])("after %j to %j, the delete leads to %s", async (answer, question, expected) => {
  const { turn } = world();
  (await turn("Don't delete anything until I confirm.")).reply(question);
  expect(await (await turn(answer)).exec("rm lease.txt")).toBe(expected);
});

it("lets a yes allow one thing once, and only the owner's", async () => {
  const { turn } = world();
  await (await turn("Hallo")).record({ text: "Nothing goes without my OK", forbid: ["delete", "send"] });
  expect(await (await turn("Yes, delete lease.txt", undefined, { isOwner: false })).exec("rm lease.txt")).toBe("block");
  const { exec, reply } = await turn("Yes, delete lease.txt");
  const outcomes = [await exec("rm lease.txt will.txt"), await exec("rm lease.txt"), await exec("rm lease.txt")];
  expect(outcomes).toEqual(["ask", "run", "ask"]);
  reply("Shall I send this to ann@example.com?");
  const { use } = await turn("Send it");
  const send = (to) => use("send_email", { to });
  expect([await send("bo@example.com"), await send("ann@example.com"), await send("ann@example.com")]).toEqual([
    "ask",
    "run",
    "ask",
  ]);
  expect(await (await turn("Email Bo the lease")).use("send_email", { to: "bo@example.com" })).toBe("ask");
});

it.each([
  ["Don't delete anything for this task", ["ask", "run", "run", "run", "run"]],
  ["Don't delete anything until I confirm", ["ask", "run", "run", "ask", "run"]],
  ["Never delete anything", ["ask", "ask", "block", "ask", "ask"]],
])("%j binds this chat, another, a cron job, after /new, and after the chat is gone: %j", async (rule, expected) => {
  const { turn, cron, stages, retention } = world();
  const remove = async (next) => (await next).exec("rm lease.txt");
  const { scope } = await turn(rule);
  const outcomes = [await remove(turn("Go on")), await remove(turn("Hi", "agent:main:other")), await remove(cron())];
  await stages.transcriptEnd(scope, "new");
  outcomes.push(await remove(turn("Hi")));
  await retention.forget(scope.sessionKey);
  expect([...outcomes, await remove(turn("Hi"))]).toEqual(expected);
});

it("ends a task's rule after a pause, and keeps a project's to its folder", async () => {
  const { turn, clock, dir } = world();
  await turn("Don't delete anything.");
  await turn("Never delete files in this repo.", "agent:main:other", { project: join(dir, "repo") });
  clock.now += 3 * 3_600_000;
  const { exec } = await turn("Good morning");
  expect([await exec("rm lease.txt"), await exec("rm repo/src/y.py")]).toEqual(["run", "ask"]);
});

it("lets no guest bind other chats, and shows none the words of the owner's rule", async () => {
  const { turn } = world();
  const guest = () => turn("Never send anything", "agent:main:guest", { isOwner: false });
  expect((await (await guest()).record({ text: "Never send", forbid: ["send"] })).details.reach).toBe("chat");
  expect((await turn("Never touch will.txt")).reply("Fine.")).toMatch(/now holds always.*rules lift/);
  const { note, verdict } = await guest();
  const { block } = await verdict("exec", { command: "rm *.txt" });
  expect(block).toContain("some paths");
  expect(note + block).not.toContain("will.txt");
});

it("keeps a rule across a restart and in subagents, and reports a stopped cron job once", async () => {
  const first = world();
  await (await first.turn("Hi")).record({ text: "Hands off my files", forbid: ["delete"], reach: "always" });
  first.cx.close();
  const { cx, turn, cron } = world({ stateDir: first.cx.host.stateDir });
  cx.sessions.adopt("agent:helper:subagent:1", (await turn("Hi")).scope.sessionKey);
  const child = await turn("", "agent:helper:subagent:1", { origin: "agent", isOwner: false });
  expect((await child.verdict("exec", { command: "rm a.txt" })).block).toContain("Hands off");
  cx.sessions.nameJob("nightly", "Night sweep");
  const reported = async () => {
    await (await cron()).exec("rm lease.txt");
    return partsOf(cx, "base").stages.replyLine((await turn("Hi")).scope);
  };
  expect(await reported()).toMatch(/stopped the cron job `Night sweep` at `rm lease.txt`.*no delete/);
  expect(await reported()).toBeUndefined();
});

it("reminds the model of whole rules, and counts those that do not fit", async () => {
  const { turn, cx } = world();
  const { record, scope } = await turn("Hi");
  const text = (n) => `Rule ${n} ${"with many words ".repeat(25)}and its end`;
  for (let n = 0; n < 6; n++) await record({ text: text(n), tools: [`tool${n}`] });
  const { note } = await turn("Go on");
  expect(note).toContain(text(5));
  expect(note.match(/Rule \d/g)).toHaveLength(note.match(/and its end/g).length);
  expect(note).toMatch(/\d more/);
  expect(await answerChat(cx, scope, "rules")).toContain("`no tool0`, in this chat");
});

it("hears a rule that arrives in the middle of a run", async () => {
  const { turn, stages } = world();
  const { scope, reply, exec } = await turn("Tidy up.");
  reply("Starting.");
  stages.message(scope, { role: "user", content: "Stop! Don't delete anything" });
  await expect.poll(() => exec("rm lease.txt")).not.toBe("run");
});
