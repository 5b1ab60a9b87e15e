import { expect, it } from "vitest";
import { grade } from "../agents/health.ts";
import { sessions } from "../agents/sessions.ts";
import { read, transact } from "../storage/transaction.ts";
import { cancel, findTasks, resume } from "../tasks/control.ts";
import { tasks } from "../tasks/records.ts";
import { forget, prune } from "../tasks/retention.ts";
import { tell } from "../tasks/steering.ts";
import { World } from "./fixtures/world.ts";

const MINUTE = 60_000;
const fails = { ms: 10, outcome: { kind: "failed", error: "boom" } };
const task = (prompt, more) => ({ agentId: "a", prompt, ...more });
const node = (id, ...dependsOn) => task(id, { id, dependsOn, retries: 0 });
const states = async (world, { id }) => (await findTasks(world.team, id)).map(({ state }) => state);
const order = (world) => world.started.map(({ prompt }) => prompt);
function start(options) {
  const world = new World(options);
  world.boot(["a", "b"]);
  return world;
}

it("aborts a hung agent, retries twice with back-off, falls back, and then tells the caller and the main agent", async () => {
  const world = start({ script: ({ agentId }) => (agentId === "a" ? {} : fails) });
  const began = world.now;
  await world.submit([task("secret", { fallbackAgent: "b" })]);
  await world.pass(20 * MINUTE);
  const attempts = world.started.map(({ agentId, claim }) => [agentId, (claim.startedAt - began) / 1000]);
  expect(attempts.slice(0, 4)).toEqual([
    ["a", 0],
    ["a", 302],
    ["a", 606],
    ["b", 906],
  ]);
  expect(world.started[1].history[0]).toContain("made no progress for 300 s");
  expect(world.heard.map(({ sessionKey }) => sessionKey)).toEqual(["agent:lead:ann", "agent:main:main"]);
  expect(world.heard[1].text).not.toMatch(/secret|boom/);
});

it.each([
  [{}, {}, "completed", undefined],
  [{ timeout: 600 }, {}, "failed", "timed out after 600 s"],
  [{}, { timeout: 900 }, "failed", "timed out after 900 s"],
  [{}, { timeBudget: 400 }, "failed", "timed out after 400 s"],
])("with %j under %j, an hour of steady work ends as %s", async (options, settings, state, error) => {
  const world = start({ settings, script: () => ({ ms: 60 * MINUTE }) });
  const job = await world.submit([task("long", { retries: 0, ...options })]);
  for (let minute = 0; minute < 62; minute++) {
    await world.pass(MINUTE);
    await transact(world.team, async (tx) =>
      Object.assign((await tx.get(tasks, job.id)).claim ?? {}, { activeAt: tx.now }),
    );
  }
  const [ended] = await findTasks(world.team, job.id);
  expect([ended.state, ended.error, ended.attempts]).toEqual([state, error, 1]);
});

const told = async (world, id, text) => {
  await transact(world.team, (tx) => tell(tx, id, "lead", text));
  world.kick();
  await world.pass(MINUTE);
};

it("fails a task that gives up without a retry, and without holding it against the agent", async () => {
  const world = start({ script: () => ({ ms: 10, outcome: { kind: "declined", text: "no login" } }) });
  const job = await world.submit(["x", "y", "z"].map((id) => task(id, { id })));
  await world.pass(MINUTE);
  expect([await states(world, job), world.started.length]).toEqual([["failed", "failed", "failed"], 3]);
  expect(world.events.filter(({ kind }) => kind === "breaker")).toEqual([]);
});

it("passes a child's question to its parent, and fails one that nobody answers", async () => {
  const asks = { ms: 10, outcome: { kind: "asked", text: "Which city?" } };
  const world = start({ script: ({ prompt, messages }) => (prompt !== "parent" && !messages ? asks : { ms: 1000 }) });
  const parent = await world.submit([task("parent")]);
  await world.pass(10);
  const [child, lonely] = [
    await world.submit([task("child")], { taskId: parent.id }),
    await world.submit([task("lonely")]),
  ];
  await world.pass(MINUTE);
  expect(world.started.at(-1).reports[0]).toContain("Which city?");
  await told(world, child.id, "Rome");
  expect([await states(world, child), await states(world, parent)]).toEqual([["completed"], ["completed"]]);
  await world.pass(25 * 60 * MINUTE);
  expect(await findTasks(world.team, lonely.id)).toMatchObject([
    { error: "nobody answered its question: Which city?" },
  ]);
});

it("runs a task again that ended before it read a message", async () => {
  const world = start();
  const job = await world.submit([task("write")]);
  await world.pass(500);
  await told(world, job.id, "In German");
  expect(world.started.map(({ messages }) => messages)).toEqual([undefined, ["From lead: In German"]]);
  expect(world.heard).toHaveLength(1);
});

it("skips only what depends on a failure, and resumes from there", async () => {
  const world = start({ script: ({ prompt }) => (prompt === "bad" ? fails : { ms: 1000 }) });
  const job = await world.submit([node("top"), node("bad", "top"), node("good", "top"), node("end", "bad", "good")]);
  await world.pass(MINUTE);
  expect(await states(world, job)).toEqual(["completed", "failed", "completed", "skipped"]);
  expect(world.heard[0].text).toContain("goes on");
  world.script = () => ({ ms: 10 });
  await resume(world.team, job.id);
  await world.pass(MINUTE);
  expect(order(world).slice(3)).toEqual(["bad", "end"]);
  expect(world.heard.at(-1).text).toContain("4 completed");
});

it("cancels a graph and aborts its run", async () => {
  const world = start({ script: () => ({}) });
  const job = await world.submit([node("one"), node("two", "one")]);
  await world.pass(1000);
  await cancel(world.team, job.id);
  await world.pass(3000);
  expect([await states(world, job), world.running.size, world.heard.length]).toEqual([
    ["cancelled", "cancelled"],
    0,
    1,
  ]);
});

it("pre-empts for a critical task without spending a retry, and ages waiting ones", async () => {
  const world = start({ settings: { slots: 1, stallSeconds: 9999 }, script: () => ({ ms: 7 * MINUTE }) });
  await world.submit([task("old", { priority: 3, preemptible: true, retries: 0 })]);
  await world.pass(6 * MINUTE);
  for (const [prompt, priority] of [
    ["normal", 2],
    ["high", 1],
    ["critical", 0],
  ])
    await world.submit([task(prompt, { priority })]);
  await world.pass(30 * MINUTE);
  expect(order(world)).toEqual(["old", "critical", "high", "old", "normal"]);
});

it("frees a waiting parent's slot, passes its priority on, and gives it the child's result", async () => {
  const world = start({ settings: { slots: 1 } });
  const parent = await world.submit([task("parent", { priority: 1 })]);
  await world.pass(10);
  await world.submit([task("child")], { taskId: parent.id });
  await world.pass(MINUTE);
  expect(world.started).toMatchObject([{}, { priority: 1 }, { reports: [expect.stringContaining("result of child")] }]);
  expect(world.heard).toHaveLength(1);
});

it("runs identical cacheable tasks once an hour for each person", async () => {
  const world = start();
  const runsAfter = async (minutes, ...owners) => {
    for (const owner of owners) await world.submit([task("same", { cacheable: true })], { owner });
    await world.pass(minutes * MINUTE);
    return world.started.length;
  };
  expect([await runsAfter(1, "ann", "ann"), await runsAfter(60, "ann", "bo"), await runsAfter(1, "ann")]).toEqual([
    1, 2, 3,
  ]);
});

it("diverts work while a breaker is open, closes it with one ping, and then spends nothing", async () => {
  const world = start({ script: ({ agentId }) => (agentId === "a" ? fails : { ms: 10 }) });
  await world.submit([task("trips")]);
  await world.pass(MINUTE);
  await world.submit([task("diverted", { fallbackAgent: "b" })]);
  await world.pass(600 * MINUTE);
  expect(world.started.map(({ agentId }) => agentId)).toEqual(["a", "a", "a", "b"]);
  expect(world.events.filter(({ kind }) => kind === "breaker").map(({ action }) => action)).toEqual([
    "opened",
    "closed",
  ]);
  expect(world.pings).toEqual(["a"]);
  expect((await read(world.team, sessions, world.started[3].claim.sessionKey)).state).toBe("stale");
});

it.each([
  [10, 1999, "healthy"],
  [10, 2000, "degraded"],
  [9, 100, "degraded"],
  [5, 100, "degraded"],
  [4, 100, "unhealthy"],
])("grades %i of 10 successes with a first byte after %i ms as %s", (good, firstByteMs, health) => {
  const samples = Array.from({ length: 10 }, (_, i) => ({ at: 0, ok: i < good, firstByteMs }));
  expect(grade(samples, new World().team.settings())).toBe(health);
});

it("moves work to the fallback once the time budget is spent", async () => {
  const world = start({ agentSettings: { a: { timeBudget: 30 } }, script: () => ({ ms: 20_000 }) });
  await world.submit(["x", "y", "z"].map((id) => task(id, { id, fallbackAgent: "b" })));
  await world.pass(5 * MINUTE);
  const allowed = world.started.map(({ agentId, claim }) => `${agentId} ${claim.allowedMs / 1000}`);
  expect(allowed).toEqual(["a 30", "a 10", "b 300", "b 300"]);
});

it("queues its tasks again when it is stopped", async () => {
  const world = new World({ script: () => ({}) });
  const scheduler = world.boot(["a"]);
  const job = await world.submit([task("long")]);
  await world.pass(1000);
  await scheduler.stop();
  expect(await findTasks(world.team, job.id)).toMatchObject([{ state: "queued", failures: 0 }]);
});

it("forgets a deleted conversation at once, and ended work after its time", async () => {
  const world = start({ script: ({ prompt }) => (prompt === "hangs" ? {} : { ms: 10 }) });
  const [gone, kept] = [await world.submit([task("hangs")]), await world.submit([task("ends")], { owner: "bo" })];
  await world.pass(1000);
  await forget(world.team, "agent:lead:ann");
  await world.pass(3000);
  await prune(world.team);
  await expect(states(world, gone)).rejects.toThrow("no task");
  expect([await states(world, kept), world.running.size]).toEqual([["completed"], 0]);
  world.now += 15 * 24 * 60 * MINUTE;
  await prune(world.team);
  expect(await world.team.store.list("of:agent:lead:bo")).toEqual([]);
});
