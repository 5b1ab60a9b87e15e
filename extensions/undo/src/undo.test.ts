import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, globSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { DAY_MS, Erasure } from "../../../core/lib/index.ts";
import { composeNote, runStagesSync } from "../../../core/runtime/index.ts";
import { partsOf, tempDir, toolOf } from "../../../tests/support.ts";
import { chela } from "../../../tests/terminal.ts";
import { guard } from "../../guard/descriptor.ts";
import { diskProcess } from "./disk/client.ts";
import { treeOf, Workshop } from "./testing.ts";

const GIT = "git -c user.name=T -c user.email=t@example.com";
const LEASE = "Lease\nRent: 900\nFrom May\nTwo keys\n";
const objectsIn = ({ cx }) => globSync("undo/objects/*/*", { cwd: cx.dataDir });
const lineOf = (shop) =>
  runStagesSync(shop.cx, (stages) => stages.replyLine?.(shop.scope, { text: "Done.", isStored: false })).join();

it("lists a turn as the disk shows it, takes it back, and redoes it", async () => {
  const shop = new Workshop({ "a.txt": "one\ntwo\n", "b.txt": "moved\n", "old/c.txt": "x\ny\n" });
  const before = treeOf(shop.dir);
  await shop.run("sed -i s/two/2/ a.txt; mv b.txt d.txt; rm -r old; git push");
  await shop.write("new/e.txt", "1\n2\n3\n");
  const after = treeOf(shop.dir);
  expect((await shop.say("changes")).split("\n").slice(1)).toEqual([
    "- changed `a.txt` (+1 −1)",
    "- moved `b.txt` to `d.txt`",
    "- created `new/e.txt` (+3)",
    "- deleted `old/c.txt` (−2)",
    "Cannot be taken back: a git push.",
  ]);
  expect(await shop.say("changes a.txt")).toContain("-two\n+2");
  expect(await shop.say("undo")).toContain("brought back `old/c.txt`");
  expect(treeOf(shop.dir)).toEqual(before);
  expect(await shop.say("undo")).toBe("There is nothing to undo.");
  expect(await composeNote(shop.cx, shop.turn(), "Go on.")).toMatch(/were undone:\n- restored `a.txt`/);
  expect(await composeNote(shop.cx, shop.turn(), "Go on.")).toBeUndefined();
  expect((await chela(shop.cx, "redo")).stdout).toContain("Redone");
  expect(treeOf(shop.dir)).toEqual(after);
  await toolOf(shop.cx, "file_changes").call(shop.scope, { action: "undo", path: "c.txt" });
  expect([shop.read("old/c.txt"), shop.read("a.txt")]).toEqual(["x\ny\n", "one\n2\n"]);
});

it("tells a short file that was replaced from one that was edited", async () => {
  const shop = new Workshop({
    "lease.txt": "Lease\nRent 900\n",
    "notes.txt": "old\n",
    "rent.txt": "The rent is 900\n",
  });
  await shop.run("sed -i s/900/950/ rent.txt; mv notes.txt lease.txt");
  expect(lineOf(shop)).toBe("Chela: this turn deleted or replaced `lease.txt`. /chela undo takes that back.");
});

it("brings back an uncommitted fix, a nested repository and a named ignored file, and leaves git's own state", async () => {
  const shop = new Workshop({ ".gitignore": "repo\n.env\nout\n", "repo/x.py": "bug\n", ".env": "A=1\n", "out/o": "o" });
  const git = (args) => execFileSync("sh", ["-c", `${GIT} ${args}`], { cwd: join(shop.dir, "repo"), encoding: "utf8" });
  for (const args of ["init -q", "add .", "commit -qm first"]) git(args);
  shop.put("repo/x.py", "fixed\n");
  await shop.run(
    `cd repo && git checkout -- . && echo new > y && git add y && ${GIT} commit -qm second; cd ..; sh -c 'echo B=2 > "$0"' .env`,
  );
  expect(lineOf(shop)).toContain("x.py");
  const own = treeOf(join(shop.dir, "repo/.git"));
  expect(await shop.say("undo")).toContain("git's own history");
  expect([shop.read("repo/x.py"), shop.read(".env"), existsSync(join(shop.dir, "repo/y"))]).toEqual([
    "fixed\n",
    "A=1\n",
    false,
  ]);
  expect(treeOf(join(shop.dir, "repo/.git"))).toEqual(own);

  const whole = treeOf(shop.dir);
  shop.turn();
  await shop.run("rm -rf repo out; : > .gitignore");
  await shop.say("undo");
  expect(treeOf(shop.dir)).toEqual(whole);
  const [object] = objectsIn(shop);
  const env = { ...process.env, GIT_OBJECT_DIRECTORY: join(shop.cx.dataDir, "undo/objects") };
  const id = object.split("/").slice(2).join("");
  expect(execFileSync("git", ["cat-file", "-t", id], { cwd: join(shop.dir, "repo"), env, encoding: "utf8" })).toBe(
    "blob\n",
  );
});

it("does not take a file for new because a rule stopped ignoring it", async () => {
  const shop = new Workshop({ ".gitignore": "data\n", "data/mine.csv": "1" });
  await shop.write(".gitignore", "");
  await shop.say("undo");
  expect(shop.read("data/mine.csv")).toBe("1");
});

it("never destroys what the owner or another conversation changed", async () => {
  const shop = new Workshop({ a: "a", b: "b", c: "c", d: "d", e: "e" });
  await shop.run("for f in a b e; do echo agent > $f; done");
  shop.put("c", "owner, between two calls");
  shop.put("e", "owner, between two calls");
  await shop.run("sleep 0; echo again > e", () => shop.put("d", "owner, during a call"));
  const first = shop.scope;
  shop.turn({}, "agent:main:other");
  await shop.write("b", "another conversation");
  const answer = await shop.say("undo", first);
  expect(answer).toMatch(
    /`d`: it could be someone else's.*\n- `e`: it could be someone else's.*\n- `b`: it has changed since/,
  );
  expect([..."abcde"].map((name) => shop.read(name))).toEqual([
    "a",
    "another conversation",
    "owner, between two calls",
    "owner, during a call",
    "again\n",
  ]);
  await shop.say("undo d", first);
  expect(shop.read("d")).toBe("d");
});

it("follows a command into the background, and a subagent's calls", async () => {
  const shop = new Workshop({ a: "a" });
  const parent = shop.scope;
  const job = spawn("sh", ["-c", "read go; echo late > a"], { cwd: shop.dir });
  await shop.call("exec", { command: "./slow-job" }, () => ({ status: "running", pid: job.pid }));
  job.stdin.end("go\n");
  await once(job, "exit");
  await shop.call("process", { action: "poll" }, () => ({}));
  shop.cx.sessions.adopt("agent:main:subagent:1", parent.sessionKey);
  shop.turn({ isOwner: false }, "agent:main:subagent:1");
  await shop.write("b", "b");
  await shop.say("undo", parent);
  expect(Object.keys(treeOf(shop.dir))).toEqual(["", "/a"]);
  expect(shop.read("a")).toBe("a");
});

it("saves named paths outside the project, also when that is a home folder", async () => {
  const [shop, elsewhere] = [new Workshop(), tempDir()];
  writeFileSync(join(elsewhere, "lease.txt"), LEASE);
  writeFileSync(join(elsewhere, "draft.txt"), "draft");
  const before = treeOf(elsewhere);
  shop.turn({ workspace: homedir(), project: homedir() });
  await shop.run(`cd ${elsewhere} && mv dra*.txt lease.txt && uname | sort`);
  expect(lineOf(shop)).toMatch(/deleted or replaced `.*lease.txt`. \/chela undo takes that back/);
  expect(await shop.say("undo")).toContain("since it is a home or root folder");
  expect(treeOf(elsewhere)).toEqual(before);
});

it.each([
  ["rm lease.txt", true],
  [": > lease.txt", true],
  ["echo other > lease.txt", true],
  ["sed -i s/900/950/ lease.txt", false],
  ["mv lease.txt renamed.txt", false],
  ["rm own.txt", false],
  [`git init -q; git add .; ${GIT} commit -qm all; rm lease.txt`, false],
])("after %s, ends the turn with a line: %s", async (command, hasLine) => {
  const shop = new Workshop({ "lease.txt": LEASE });
  await shop.write("own.txt", LEASE.toUpperCase());
  shop.turn();
  await shop.run(command);
  expect(lineOf(shop).includes("`lease.txt`. /chela undo")).toBe(hasLine);
  expect(lineOf(shop)).not.toContain("own.txt");
});

it("asks the owner before a file is destroyed that could not be saved", async () => {
  const shop = new Workshop(
    { "film.mov": "x".repeat(2000), "a.txt": "a" },
    { others: [guard], settings: { undo: { maxFileMegabytes: 0.001 } } },
  );
  expect((await shop.run("rm film.mov")).ask.description).toContain("cannot be undone");
  expect((await shop.run("rm a.txt")).ask).toBeUndefined();
  await shop.run("sh -c 'echo more >> film.mov'");
  expect(await shop.say("undo")).toContain("`film.mov`: it is over 0.001 MB");
});

it("keeps the host's own files, and starts no process for a call that only reads", async () => {
  const config = { agents: { defaults: {} } };
  const shop = new Workshop({}, { hostConfig: () => config });
  config.agents.defaults.workspace = shop.dir;
  await shop.run("ls -la | grep x 2>&1; git status >/dev/null");
  await shop.call("read", { path: "a" }, () => {});
  expect(shop.cx.state(diskProcess).child).toBeUndefined();
  await shop.write("AGENTS.md", "Be brief.");
  expect(await shop.say("undo")).toContain("`AGENTS.md`: the host needs it");
});

it("shows and undoes a turn only for the owner or whoever asked, and a group only its own", async () => {
  const shop = new Workshop();
  const chat = (senderId, to, group = false) => ({
    channel: "telegram",
    senderId,
    isOwner: senderId === "1",
    group,
    route: { channel: "telegram", to },
  });
  const owner = shop.turn(chat("1", "1"));
  await shop.write("private.txt", "x");
  const guest = shop.turn(chat("2", "2"));
  await shop.write("guests.txt", "x");
  const sees = async (scope) => (await shop.say("changes 9", scope)).match(/\w+(?=\.txt)/g) ?? [];
  expect(await sees(owner)).toEqual(["guests", "private"]);
  expect(await sees(guest)).toEqual(["guests"]);
  for (const other of [chat("3", "3"), chat("1", "-5", true)]) {
    expect(await sees(shop.turn(other))).toEqual([]);
    expect(await shop.say("undo")).toBe("There is nothing to undo.");
    expect(await shop.say("changes private.txt")).toContain("No turn that you may see");
  }
});

it("writes nothing for an incognito session", async () => {
  const shop = new Workshop({ a: "a" });
  shop.turn({}, "agent:main:dashboard:incognito-1");
  await shop.run("echo secret > a; git push");
  expect([objectsIn(shop), shop.cx.db.all("SELECT * FROM undo_turns")]).toEqual([[], []]);
});

it.each([
  ["its session is deleted", ({ cx, scope }) => cx.upkeep.forget(scope.sessionKey)],
  ["its words are erased", ({ cx }) => cx.upkeep.erase(new Erasure(cx.db, [["two keys"]], () => true))],
])("removes a file's old content when %s", async (_name, remove) => {
  const shop = new Workshop({ "lease.txt": LEASE, "kept.txt": "kept" });
  await shop.run("rm lease.txt");
  expect(objectsIn(shop)).toHaveLength(2);
  await remove(shop);
  expect([objectsIn(shop).length, await shop.say("undo")]).toEqual([1, "There is nothing to undo."]);
});

it("keeps turns for 14 days, within its size", async () => {
  const clock = { now: Date.now() };
  const shop = new Workshop({}, { now: () => clock.now, settings: { undo: { maxMegabytes: 0.001 } } });
  const kept = async () => {
    await partsOf(shop.cx, "undo").retention.prune();
    return (await shop.say("changes 9")).match(/\w(?=\.txt)/g) ?? [];
  };
  for (const name of "abc") {
    shop.turn();
    await shop.write(`${name}.txt`, name.repeat(400));
  }
  expect(await kept()).toEqual(["c", "b"]);
  clock.now += 15 * DAY_MS;
  expect(await kept()).toEqual([]);
});

it("answers in Chinese, and takes turns as people name them", async () => {
  const shop = new Workshop({ "合同.txt": "租金\n" });
  await shop.run("rm 合同.txt; git push");
  for (const words of ["last", "2 turns", "the last 2 turns"])
    expect(await shop.say(`changes ${words}`)).toContain("- deleted `合同.txt`");
  expect(await shop.say("改动")).toMatch(/^刚才在 .* 中的改动：\n- 删除 `合同.txt`/);
  expect(await shop.say("撤销1轮")).toBe(
    "已撤销：\n- 已找回 `合同.txt`\n无法撤回：git 推送。\n发送 /chela redo 可恢复。",
  );
});
