import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { answerChat } from "../../../../core/runtime/index.ts";
import { partsOf, testExtension, testRuntime, testScope, toolOf } from "../../../../tests/support.ts";
import { team } from "../../descriptor.ts";
import { callerOf } from "../gateway/access.ts";
import { checkedReply } from "../gateway/checks.ts";
import { readReply } from "../messages/envelope.ts";

const schema = JSON.stringify({ type: "object", required: ["n"], properties: { n: { type: "integer" } } });

function setUp(config = {}, extensions = []) {
  const clock = { now: 1.8e12 };
  const entries = {
    main: { subagents: { allowAgents: ["coder", "db"] } },
    coder: {},
    db: {},
    private: {},
    mute: { tools: { deny: ["sessions_spawn"] } },
  };
  const cx = testRuntime([team, ...extensions], {
    now: () => clock.now,
    hostConfig: () => ({ agents: { entries }, plugins: { entries: { chela: { config } } } }),
  });
  const as = (key, facts) => (name, args) => toolOf(cx, name).call(testScope(cx, key, facts), args);
  return { cx, clock, as, use: as("agent:main:main") };
}

it("names every fault of a graph and starts none of it", async () => {
  const { use } = setUp();
  const node = (id, agentId, ...dependsOn) => ({ id, agentId, prompt: "x", dependsOn });
  const { text } = await use("sessions_spawn_dag", {
    tasks: [node("a", "codr", "b"), node("b", "private", "a"), node("c", "coder", "z")],
  });
  for (const part of ['did you mean "coder"', "allowAgents", "a → b → a", 'unknown id "z"'])
    expect(text).toContain(part);
  expect((await use("team_task", { action: "status" })).details.tasks).toEqual([]);
});

it.each([
  ["agent:mute:main", {}, "mute", "may not use sessions_spawn"],
  ["agent:main:main", { sandboxed: true }, "coder", "no sandbox"],
  ["agent:main:dashboard:incognito-1", {}, "coder", "incognito"],
])("refuses %s %o a task for %s", async (key, facts, agentId, reason) => {
  expect((await setUp().as(key, facts)("sessions_send_async", { agentId, message: "x" })).text).toContain(reason);
});

it("follows the guard's budgets and plan mode", async () => {
  const policy = { mode: "plan", allowsTool: () => true, budgets: [] };
  const { use } = setUp({}, [testExtension("stand", { provides: { policy: () => policy } })]);
  expect((await use("sessions_send_async", { agentId: "coder", message: "x", worktree: true })).text).toContain(
    "plan mode",
  );
  policy.budgets.push({ name: "dailyUsd", used: 2, limit: 2, stopsWork: true });
  expect((await use("sessions_send_async", { agentId: "coder", message: "x" })).text).toContain("dailyUsd is spent");
});

it("shows a conversation's tasks to it alone, and traces them", async () => {
  const { cx, as, use } = setUp();
  const { taskId: id } = (await use("sessions_send_async", { agentId: "coder", message: "Fix it" })).details;
  expect((await as("agent:main:other")("team_task", { action: "cancel", id })).ok).toBe(false);
  expect(await cx.capability("delegatedTasks")("agent:main:other")).toEqual([]);
  expect(await cx.capability("delegatedTasks")()).toMatchObject([{ id, title: "Fix it", state: "queued" }]);
  await use("team_task", { action: "cancel", id });
  expect(await answerChat(cx, testScope(cx), `team trace ${id}`)).toMatch(/was accepted.*was cancelled: on request/s);
});

it("checks requests against a declared protocol, under either name of the action", async () => {
  const { use } = setUp({ profiles: { db: { team: { protocols: { "query.data": { request: schema } } } } } });
  const ask = (n) => use("team_message", { to: "db", type: "Query", message: "Count", parameters: { n } });
  expect((await ask("x")).text).toContain("#/n");
  expect((await ask(1)).details.envelope).toMatchObject({ protocol: "ACP/v1", payload: { action: "data.query" } });
});

it.each([
  [["no", '```json\n{"n": 1}\n```'], { kind: "done", text: '{"n":1}' }],
  [["no", "{}", '{"n": 1}'], { kind: "failed", giveUp: "agent" }],
  [['{"protocol": "ACP/v1", "response": {"status": "error", "error": "down"}}'], { kind: "failed", error: "down" }],
])("gives the replies %j one chance of repair", async (replies, outcome) => {
  expect(await checkedReply(async () => ({ text: replies.shift() }), "Count", { schema })).toMatchObject(outcome);
});

it("keeps an inbox by priority, and stops a loop of messages that wake one another", async () => {
  const { cx, as, use } = setUp({ team: { maxHops: 1 } });
  await partsOf(cx, "team").stages.turnStart(testScope(cx));
  cx.sessions.adopt("agent:coder:subagent:1", "agent:main:main");
  for (const priority of [3, 0])
    await as("agent:coder:subagent:1")("team_message", {
      to: "main",
      type: "Completed",
      message: `p${priority}`,
      priority,
    });
  expect((await as("agent:main:other")("team_message", {})).details.messages).toEqual([]);
  expect((await use("team_message", {})).text).toMatch(/p0.*p3/s);
  expect((await use("team_message", {})).details.messages).toEqual([]);
  const handOff = () => use("team_message", { to: "coder", type: "TaskHandoff", message: "Again" });
  expect((await handOff()).text).toContain("coder → main");
  await partsOf(cx, "team").stages.turnStart(testScope(cx));
  expect((await handOff()).ok).toBe(true);
});

it("reports a broadcast for each agent", async () => {
  const { details } = await setUp().use("sessions_broadcast", { message: "Freeze", agentIds: ["coder", "private"] });
  expect(details.deliveries).toMatchObject([
    { agentId: "coder", status: "queued" },
    { agentId: "private", status: "refused" },
  ]);
});

it("shares values with an owner, a life, a limit and a log", async () => {
  const { as, use, clock } = setUp();
  const state = async (args, who = use) => (await who("shared_state", { key: "n", ...args })).text;
  await state({ action: "set", value: { a: null } });
  const races = await Promise.all([1, 2].map((value) => state({ action: "cas", expected: { a: null }, value })));
  expect(races).toEqual(["Set.", 'Not set: "n" holds 1.']);
  expect(await state({ action: "exists" }, as("agent:main:other"))).toBe("false");
  expect(await state({ action: "set", value: "x".repeat(70_000) })).toContain("limit is 65536");
  expect([await state({ action: "list", prefix: "n" }), await state({ action: "list", prefix: "m" })]).toEqual([
    "n",
    "No keys.",
  ]);
  await state({ action: "set", value: 1, global: true, locked: true });
  expect(await state({ action: "delete", global: true }, as("agent:coder:main"))).toContain(
    "locked by its owner, main",
  );
  clock.now += 3_600_000;
  expect(await state({ action: "get" })).toContain("not set");
  expect(await state({ action: "log" })).toMatch(/main set.*main read/s);
});

it("lends only what the lender has", async () => {
  const { cx, use } = setUp({
    profiles: { careful: { prompt: "Take care.", team: { maxHops: 1 } }, bold: { team: { autoMerge: true } } },
  });
  const lend = async (args) => (await use("team_agents", { action: "lend", agentId: "coder", ...args })).text;
  expect(await lend({ profile: "careful" })).toContain("your next task");
  expect(await lend({ profile: "bold" })).toContain("grants more than main has: team.autoMerge");
  expect(await lend({ skill: "pdf" })).toContain("no skill");
  mkdirSync(join(cx.host.agents.workspaceOf("main"), "skills/pdf"), { recursive: true });
  writeFileSync(join(cx.host.agents.workspaceOf("main"), "skills/pdf/SKILL.md"), "# PDF");
  expect(await lend({ skill: "pdf", seconds: 60 })).toContain("next 60 s");
});

it("keeps a person's cached results from their groups and other agents, and tells web chat users apart", async () => {
  const { cx } = setUp();
  const cacheOf = async (key, channel = "telegram") => (await callerOf(cx, testScope(cx, key, { channel }))).person;
  const caches = [
    await cacheOf("agent:main:main"),
    await cacheOf("agent:main:telegram:group:1"),
    await cacheOf("agent:coder:main"),
    await cacheOf("agent:main:one", "webchat"),
    await cacheOf("agent:main:two", "webchat"),
  ];
  expect(new Set(caches).size).toBe(5);
  expect(await cacheOf("agent:main:other")).toBe(caches[0]);
});

it("lets no two callers with different tools share a session", async () => {
  const { cx } = setUp();
  const ownerOf = async (deny) => (await callerOf(cx, testScope(cx), { allow: [], deny })).owner;
  expect(await ownerOf(["write"])).not.toBe(await ownerOf([]));
});

it("reads any JSON reply bare, fenced or in an envelope", async () => {
  const wrappings = [
    (json) => json,
    (json) => `\`\`\`json\n${json}\n\`\`\`\n`,
    (json) => `{"protocol": "ACP/v1", "response": {"status": "success", "data": ${json}}}`,
  ];
  const holds = async (json, wrap) => {
    expect(await readReply("{}", wrap(json))).toEqual({ data: JSON.parse(json) });
  };
  await fc.assert(fc.asyncProperty(fc.json(), fc.constantFrom(...wrappings), holds), { seed: 9 });
});
