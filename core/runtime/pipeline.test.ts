import { expect, it, vi } from "vitest";
import { testCall, testExtension, testRuntime, testScope } from "../../tests/support.ts";
import { REDACTED } from "../lib/text/redact.ts";
import { answerChat } from "./chat.ts";
import { composeNote, decide, processResult } from "./pipeline.ts";

const extension = (id, stages, more) => testExtension(id, { stages }, more);
const fail = () => {
  throw new Error("boom");
};
const callIn = (cx) => testCall(testScope(cx), "exec", {});

it("stops at the first block, and still tells later extensions", async () => {
  const seen = [];
  const cx = testRuntime([
    extension("a", { call: () => ({ params: { x: 1 } }) }),
    extension("b", { call: () => ({ block: "no" }) }),
    extension("c", { call: fail, decided: (_call, verdict) => void seen.push(verdict) }),
  ]);
  expect(await decide(cx, callIn(cx))).toEqual({ block: "no" });
  expect([seen, cx.faults.list()]).toEqual([[{ block: "no" }], []]);
});

it("lets a call through after a fault and reports it once, unless the extension fails closed", async () => {
  const warnings = [];
  const open = testRuntime([extension("a", { call: fail })], { warn: (line) => warnings.push(line) });
  expect([await decide(open, callIn(open)), await decide(open, callIn(open))]).toEqual([{}, {}]);
  expect(warnings).toEqual(["chela a: boom"]);
  const closed = testRuntime([extension("a", { call: fail }, { failsClosed: true })]);
  expect((await decide(closed, callIn(closed))).ask.description).toContain("boom");
});

it("inspects the original, chains rewrites and skips one that fails", async () => {
  const cx = testRuntime([
    extension("a", { rewrite: ({ texts }) => ({ texts: texts.map((text) => `${text}+a`) }) }),
    extension("b", { rewrite: fail, inspect: ({ texts }) => `saw ${texts}` }),
    extension("c", { rewrite: ({ texts }) => ({ texts: texts.map((text) => `${text}+c`) }) }),
  ]);
  const result = { call: callIn(cx), nested: [], isError: false, details: {}, originals: ["x"], texts: ["x"] };
  expect(await processResult(cx, result)).toMatchObject({ texts: ["x+a+c"], notices: ["saw x"] });
});

it("joins notes in order within one budget, and repeats them for a retry", async () => {
  let asked = 0;
  const cx = testRuntime([
    extension("a", { note: () => `first ${++asked}` }),
    extension("b", { note: () => "word ".repeat(5000) }),
    extension("c", { note: () => "last" }),
  ]);
  const scope = testScope(cx);
  expect([await composeNote(cx, scope, "hi"), await composeNote(cx, scope, "hi")]).toEqual([
    "first 1\n\nlast",
    "first 1\n\nlast",
  ]);
});

it("does not carry the owner's standing into the next sender's turn", () => {
  const cx = testRuntime();
  testScope(cx, "agent:main:group");
  expect(cx.sessions.beginTurn("agent:main:group", { senderId: "stranger" }).isOwner).toBe(false);
});

it("journals without secrets, and without any text from an incognito session", () => {
  const cx = testRuntime();
  const event = { kind: "test.event", data: { command: "login --password hunter22", score: 1 } };
  cx.journal.record(testScope(cx), event);
  cx.journal.record(testScope(cx, "agent:main:dashboard:incognito-1"), event);
  expect(cx.journal.read().map(({ data }) => data)).toEqual([
    { command: `login --password ${REDACTED}`, score: 1 },
    { score: 1 },
  ]);
});

it("answers /chela's subcommands, their faults and unknown ones", async () => {
  const chat = [{ name: "echo", description: "Repeats", run: (_scope, args) => args || fail() }];
  const cx = testRuntime([testExtension("a", { chat })]);
  const say = (args) => answerChat(cx, testScope(cx), args);
  expect([await say("Echo  two words"), await say("echo")]).toEqual(["two words", "/chela echo: boom"]);
  expect(await say("ecco")).toContain("Did you mean /chela echo?");
  expect(await say("help")).toContain("/chela echo: Repeats");
});

it("gives an extension only what it needs, and only its own journal rows", () => {
  const create = vi.fn(() => ({}));
  const cx = testRuntime([testExtension("a", {}, { needs: ["journal"], create })]);
  const [given] = create.mock.lastCall;
  for (const kind of ["a.mine", "ab.theirs"]) cx.journal.record(undefined, { kind });
  expect(given.journal.read().map(({ kind }) => kind)).toEqual(["a.mine"]);
  expect([given.db, given.host, given.bundle]).toEqual([undefined, undefined, undefined]);
});
