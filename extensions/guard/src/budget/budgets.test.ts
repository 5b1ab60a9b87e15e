import { writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { startOf } from "../../../../core/lib/index.ts";
import { answerChat } from "../../../../core/runtime/index.ts";
import { partsOf, testRuntime, testScope } from "../../../../tests/support.ts";
import { chela } from "../../../../tests/terminal.ts";
import { guard } from "../../descriptor.ts";
import { admitTurn, exhaustedBudget, meter, takeWarnings } from "./meter.ts";

const appWith = (settings, options) => testRuntime([guard], { settings: { guard: settings }, ...options });
const refusal = async (cx, scope) => (await admitTurn(cx, scope))?.refuse;

function spend(cx, scope, input, costUsd) {
  const call = { model: "a/b", input, output: 0, cacheRead: 0, cacheWrite: 0, costUsd };
  cx.usage.record(scope, call);
  meter(cx, scope, call);
}

it.each([
  ["day", "2026-03-08T20:00Z", "America/New_York", "2026-03-08T05:00Z"],
  ["day", "2026-03-01T18:20Z", "Asia/Kathmandu", "2026-03-01T18:15Z"],
  ["month", "2026-03-31T17:00Z", "Asia/Shanghai", "2026-03-31T16:00Z"],
  ["month", "2026-03-31T15:00Z", "Asia/Shanghai", "2026-02-28T16:00Z"],
])("finds the %s that holds %s in %s", (period, now, zone, start) => {
  expect(startOf(period, Date.parse(now), zone)).toBe(Date.parse(start));
});

it("warns once at each step, then refuses until the owner raises the limit", async () => {
  const cx = appWith({ maxBudgetUsd: 1 });
  const scope = testScope(cx);
  const warnings = [0.5, 0.1, 0.2, 0.15, 0.1].map((usd) => {
    spend(cx, scope, 1, usd);
    return /\d+%/.exec(takeWarnings(cx, scope))?.[0];
  });
  expect(warnings).toEqual(["50%", undefined, "75%", "90%", undefined]);
  expect(await refusal(cx, scope)).toContain("/chela budget maxBudgetUsd");
  expect(await answerChat(cx, scope, "budget maxBudgetUsd lots")).toContain("not an amount");
  await answerChat(cx, scope, "budget maxBudgetUsd $5");
  expect(await refusal(cx, scope)).toBeUndefined();
});

it.each(["tokenBudget", "agentDailyTokens", "monthlyTokens"])(
  "counts a subagent toward its parent's %s, across a restart",
  async (name) => {
    const first = appWith({ [name]: 100 });
    spend(first, testScope(first), 60);
    first.sessions.adopt("agent:helper:subagent:1", "agent:main:main");
    const child = testScope(first, "agent:helper:subagent:1", { origin: "agent" });
    spend(first, child, 60);
    expect(await refusal(first, child)).toContain(name);
    first.close();
    const cx = appWith({ [name]: 100 }, { stateDir: first.host.stateDir });
    expect(await refusal(cx, testScope(cx))).toContain(name);
  },
);

it("starts a session's budget again with a new session, and a day's with a new day", async () => {
  let now = Date.parse("2026-03-01T12:00Z");
  const cx = appWith({ tokenBudget: 100, dailyTokens: 150 }, { now: () => ++now });
  const session = (sessionId) => testScope(cx, undefined, { sessionId });
  for (const id of "ab") {
    expect(await refusal(cx, session(id))).toBeUndefined();
    spend(cx, session(id), 100);
  }
  expect(await refusal(cx, session("c"))).toContain("dailyTokens");
  now += 86_400_000;
  expect(await refusal(cx, session("c"))).toBeUndefined();
});

it.each(["dailyUsd", "monthlyUsd", "agentDailyUsd"])(
  "holds all work to one %s, and leaves people a fifth",
  async (name) => {
    const cx = appWith({ [name]: 10, cronDailyUsd: 100 });
    const turns = [
      () => testScope(cx, "agent:main:cron:job", { origin: "cron" }),
      () => testScope(cx, undefined, { origin: "heartbeat" }),
      () => testScope(cx, undefined, { origin: "person" }),
    ];
    const totals = [];
    for (const turn of turns) {
      while (!(await refusal(cx, turn()))) spend(cx, turn(), 1, 1);
      totals.push([cx.usage.totals().costUsd, /leaves the rest|used up/.exec(await refusal(cx, turn()))[0]]);
    }
    expect(totals).toEqual([
      [8, "leaves the rest"],
      [8, "leaves the rest"],
      [10, "used up"],
    ]);
  },
);

it("counts a cron job's subagents toward the limit for cron, which binds nobody else", async () => {
  const cx = appWith({ cronDailyTokens: 200 });
  const cron = testScope(cx, "agent:main:cron:job", { origin: "cron" });
  cx.sessions.adopt("agent:main:subagent:1", cron.sessionKey);
  spend(cx, testScope(cx, "agent:main:subagent:1", { origin: "agent" }), 190);
  expect(await refusal(cx, cron)).toBeUndefined();
  spend(cx, cron, 10);
  expect(await refusal(cx, cron)).toContain("cronDailyTokens");
  expect(await refusal(cx, testScope(cx))).toBeUndefined();
});

it("counts all of a subagent's own subagents toward its budget", async () => {
  const cx = testRuntime([guard], { settings: { profiles: { helper: { tokenBudget: 100 } } } });
  cx.sessions.adopt("agent:helper:subagent:1", "agent:main:main");
  for (const key of ["agent:main:subagent:a", "agent:main:subagent:b"]) {
    cx.sessions.adopt(key, "agent:helper:subagent:1");
    spend(cx, testScope(cx, key), 60);
  }
  expect(await refusal(cx, testScope(cx, "agent:helper:subagent:1"))).toContain("120 / 100");
});

it("counts calls that wait in memory, once", async () => {
  const cx = appWith({ dailyUsd: 1 });
  const scope = testScope(cx);
  cx.db.connection.pragma("query_only = ON");
  for (const usd of [0.75, 0.75])
    cx.usage.record(scope, { model: "a/b", input: 1, output: 0, cacheRead: 0, cacheWrite: 0, costUsd: usd });
  expect(cx.db.all("SELECT * FROM core_usage")).toEqual([]);
  expect(exhaustedBudget(cx, scope)).toMatchObject({ used: 1.5 });
  await cx.db.write(() => {});
  await expect.poll(() => cx.db.all("SELECT * FROM core_usage").length, { timeout: 30_000 }).toBe(2);
  expect(exhaustedBudget(cx, scope)).toMatchObject({ used: 1.5 });
});

it.each([true, false])("tells other extensions to stop nothing only when observeOnly is %s", (observeOnly) => {
  const cx = appWith({ observeOnly, mode: "plan", dailyUsd: 0, block: ["sessions_spawn"] });
  const { mode, allowsTool, budgets } = cx.capability("policy")(testScope(cx));
  expect([mode === "auto", allowsTool("sessions_spawn"), !budgets[0].stopsWork]).toEqual(Array(3).fill(observeOnly));
});

it("reports a model without a price", async () => {
  const cx = appWith({ dailyUsd: 1 });
  const scope = testScope(cx);
  spend(cx, scope, 1000);
  expect(takeWarnings(cx, scope)).toContain("a/b has no price");
  expect(await partsOf(cx, "guard").doctor()).toContainEqual(
    expect.objectContaining({ name: "budget", state: "partial" }),
  );
});

it("offers a budget in setup, and sets none unasked", async () => {
  const offer = (answer, flags = {}) =>
    partsOf(appWith({}), "guard").setup({ flags, say() {}, ask: async (_question, fallback) => answer ?? fallback });
  expect(await offer()).toEqual([]);
  expect(await offer("$2.50")).toMatchObject([{ value: 2.5, path: expect.arrayContaining(["dailyUsd"]) }]);
  expect(await offer(undefined, { dailyBudgetUsd: 7 })).toMatchObject([{ value: 7 }]);
});

it("refuses a turn over its budget although the database takes no writes", async () => {
  const cx = appWith({ dailyUsd: 1 });
  spend(cx, testScope(cx), 1, 2);
  cx.db.connection.exec("CREATE TRIGGER refuse BEFORE INSERT ON guard_state BEGIN SELECT raise(FAIL, 'full'); END");
  expect(await refusal(cx, testScope(cx, "agent:main:new"))).toContain("for today is used up");
});

it("keeps the budget of a file that cannot be parsed, and says so once in the chat", async () => {
  const cx = appWith({});
  writeFileSync(cx.settings.userFile, "[guard]\ndailyUsd = $1\n");
  const scope = testScope(cx);
  expect(await partsOf(cx, "guard").stages.note(scope)).toContain("openclaw.toml, line 2, has a mistake");
  expect(await partsOf(cx, "guard").stages.note(scope)).toBeUndefined();
  spend(cx, scope, 1, 1);
  expect(await refusal(cx, scope)).toContain("for today is used up");
});

it("loosens nothing when a backup is restored", async () => {
  const cx = appWith({ monthlyUsd: 50 });
  const scope = testScope(cx);
  const say = async (...lines) => {
    for (const line of lines) await answerChat(cx, scope, line);
  };
  await say("budget dailyUsd 100", "budget monthlyUsd off", "budget agentDailyUsd 3", "mode auto");
  spend(cx, scope, 1, 1);
  await chela(cx, "backup");
  await say(
    "budget dailyUsd 2",
    "budget monthlyUsd default",
    "budget agentDailyUsd 7",
    "budget maxBudgetUsd 9",
    "mode plan",
  );
  spend(cx, scope, 2, 1);
  await chela(cx, "backup", "restore", "--yes");
  const { mode, budgets } = cx.capability("policy")(scope);
  expect([mode, ...budgets.map(({ name, used, limit }) => `${name} ${used}/${limit}`)]).toEqual([
    "plan",
    "maxBudgetUsd 2/9",
    "agentDailyUsd 2/3",
    "dailyUsd 2/2",
    "monthlyUsd 2/50",
  ]);
});

it("lets setup neither ignore nor pretend to change a budget from chat", async () => {
  const cx = appWith({});
  await answerChat(cx, testScope(cx), "budget 100");
  const offer = (flags) => partsOf(cx, "guard").setup({ flags, say: expect.unreachable, ask: expect.unreachable });
  expect(await offer({})).toEqual([]);
  await expect(offer({ dailyBudgetUsd: 2 })).rejects.toThrow("budget set dailyUsd 2");
});

it("lifts every budget at a plain off, and only the named one otherwise", async () => {
  const cx = appWith({ cronDailyUsd: 1 });
  const say = (words) => answerChat(cx, testScope(cx), `budget ${words}`);
  for (const words of ["5", "100 a month", "500k tokens"]) await say(words);
  expect(await say("monthly off")).toMatch(/^(?:Budget: .* today.*\n?){3}$/);
  expect(await say("off")).toContain("No budget is set");
});

it("says in /chela and in the doctor that a used-up budget stops turns, and how to raise it", async () => {
  const cx = appWith({ dailyUsd: 1 });
  spend(cx, testScope(cx), 1, 2.71);
  const advice = 'raise it with "/chela budget $6 a day"';
  expect(await answerChat(cx, testScope(cx), "")).toContain(advice);
  expect(await partsOf(cx, "guard").doctor()).toContainEqual(
    expect.objectContaining({ state: "partial", detail: expect.stringContaining(advice) }),
  );
});
