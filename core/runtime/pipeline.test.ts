import { expect, it } from "vitest";
import { testApp, testScope } from "../../tests/support.ts";
import { REDACTED } from "../lib/text/redact.ts";
import { decide } from "../../hosts/openclaw/hooks/calls.ts";
import { answerChat } from "../../hosts/openclaw/hooks/chat.ts";
import { modelCallOf } from "../../hosts/openclaw/hooks/messages.ts";
import { processResult } from "../../hosts/openclaw/hooks/results.ts";
import { originOf } from "../../hosts/openclaw/hooks/turns.ts";

const extension = (id, stages, more = {}) => ({ id, description: "", settings: [], stages, ...more });
const fail = () => {
  throw new Error("boom");
};
const callIn = (app) => ({
  id: "1",
  tool: "exec",
  params: {},
  scope: testScope(app),
  via: "direct",
  paths: [],
  startedAt: 0,
});

it("stops at the first block, and still tells later extensions", async () => {
  const seen = [];
  const app = testApp([
    extension("a", { call: () => ({ params: { x: 1 } }) }),
    extension("b", { call: () => ({ block: "no" }) }),
    extension("c", { call: fail, decided: (_app, _call, verdict) => void seen.push(verdict) }),
  ]);
  expect(await decide(app, callIn(app))).toEqual({ block: "no" });
  expect([seen, app.faults.list()]).toEqual([[{ block: "no" }], []]);
});

it("lets a call through after a fault and reports it once, unless the extension fails closed", async () => {
  const warnings = [];
  const open = testApp([extension("a", { call: fail })], { warn: (line) => warnings.push(line) });
  expect([await decide(open, callIn(open)), await decide(open, callIn(open))]).toEqual([{}, {}]);
  expect(warnings).toEqual(["chela a: boom"]);
  const closed = testApp([extension("a", { call: fail }, { failsClosed: true })]);
  expect((await decide(closed, callIn(closed))).ask.description).toContain("boom");
});

it("inspects the original, chains rewrites and skips one that fails", async () => {
  const app = testApp([
    extension("a", { rewrite: (_app, { texts }) => texts.map((text) => `${text}+a`) }),
    extension("b", { rewrite: fail, inspect: (_app, { texts }) => `saw ${texts}` }),
    extension("c", { rewrite: (_app, { texts }) => texts.map((text) => `${text}+c`) }),
  ]);
  const result = { call: callIn(app), nested: [], isError: false, details: {}, originals: ["x"], texts: ["x"] };
  expect(await processResult(app, result)).toMatchObject({ texts: ["x+a+c"], notices: ["saw x"] });
});

it("joins notes in order within one budget, and repeats them for a retry", async () => {
  let asked = 0;
  const app = testApp([
    extension("a", { note: () => `first ${++asked}` }),
    extension("b", { note: () => "word ".repeat(5000) }),
    extension("c", { note: () => "last" }),
  ]);
  const scope = testScope(app);
  expect([await app.notes.compose(scope, "hi"), await app.notes.compose(scope, "hi")]).toEqual([
    "first 1\n\nlast",
    "first 1\n\nlast",
  ]);
});

it.each([
  [{ sessionKey: "agent:main:main", trigger: "user" }, "person"],
  [{ sessionKey: "agent:main:subagent:1", trigger: "user" }, "agent"],
  [{ sessionKey: "agent:main:main", trigger: "user", inputProvenance: { kind: "inter_session" } }, "agent"],
  [{ sessionKey: "agent:main:main", trigger: "memory" }, "agent"],
  [{ sessionKey: "agent:main:main", trigger: "heartbeat" }, "heartbeat"],
  [{ sessionKey: "agent:main:cron:job1", trigger: "cron" }, "cron"],
])("takes %j for a turn by: %s", (context, origin) => {
  expect(originOf(context)).toBe(origin);
});

it("does not carry the owner's standing into the next sender's turn", () => {
  const app = testApp();
  testScope(app, "agent:main:group");
  expect(app.sessions.beginTurn("agent:main:group", { senderId: "stranger" }).isOwner).toBe(false);
});

it("counts a subagent toward its root, and a model without a price as unpriced", () => {
  const app = testApp();
  app.sessions.adopt("agent:b:subagent:1", "agent:main:main");
  const message = (total) => ({
    role: "assistant",
    provider: "p",
    model: "m",
    usage: { input: 10, output: 5, cost: { total } },
  });
  app.usage.record(testScope(app), modelCallOf(message(0.5)));
  app.usage.record(testScope(app, "agent:b:subagent:1"), modelCallOf(message(0)));
  expect(app.usage.totals({ rootKey: "agent:main:main" })).toEqual({
    calls: 2,
    tokens: 30,
    costUsd: 0.5,
    unpricedCalls: 1,
  });
});

it("journals without secrets, and without any text from an incognito session", () => {
  const app = testApp();
  const event = { kind: "test.event", data: { command: "login --password hunter22", score: 1 } };
  app.journal.record(testScope(app), event);
  app.journal.record(testScope(app, "agent:main:dashboard:incognito-1"), event);
  expect(app.journal.read().map(({ data }) => data)).toEqual([
    { command: `login --password ${REDACTED}`, score: 1 },
    { score: 1 },
  ]);
});

it("answers /chela's subcommands, their faults and unknown ones", async () => {
  const chat = [{ name: "echo", description: "Repeats", run: (_app, _scope, args) => args || fail() }];
  const app = testApp([extension("a", {}, { chat })]);
  const say = (args) => answerChat(app, testScope(app), args);
  expect([await say("Echo  two words"), await say("echo")]).toEqual(["two words", "/chela echo: boom"]);
  expect(await say("nope")).toContain("/chela echo: Repeats");
});
