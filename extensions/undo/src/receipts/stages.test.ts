import { expect, it, vi } from "vitest";
import { textOf } from "../../../../core/lib/index.ts";
import { composeNote, runStages } from "../../../../core/runtime/index.ts";
import { registerMessageHook } from "../../../../hosts/openclaw/hooks/messages.ts";
import { registerReplyLines } from "../../../../hosts/openclaw/hooks/reply-lines.ts";
import { codegraph } from "../../../codegraph/descriptor.ts";
import { memory } from "../../../memory/descriptor.ts";
import { Workshop } from "../testing.ts";

const LINE = "Chela checked this reply: the last `npm test` failed.";
const fail = (shop, command = "npm test") => shop.call("exec", { command }, () => ({ exitCode: 1 }));

function surfacesOf({ cx, scope: { sessionKey } }) {
  const hooks = {};
  const api = { on: (name, hook) => Object.assign(hooks, { [name]: hook }) };
  registerMessageHook(cx, api);
  registerReplyLines(cx, api);
  return {
    stored(text) {
      const message = { role: "assistant", stopReason: "stop", content: [{ type: "text", text }] };
      return textOf((hooks.before_message_write({ message }, { sessionKey })?.message ?? message).content);
    },
    sent: (text) =>
      hooks.reply_payload_sending({ payload: { text }, kind: "final", channel: "telegram", sessionKey })?.payload
        .text ?? text,
  };
}

it("puts the fact under the claim once on each surface, and tells the model once", async () => {
  const shop = new Workshop();
  const steer = vi.fn(() => true);
  shop.cx.host.gateway = { steerer: async () => steer };
  await runStages(shop.cx, (stages) => stages.turnStart?.(shop.scope));
  await fail(shop);
  const { stored, sent } = surfacesOf(shop);
  expect(stored("All tests pass.")).toBe(`All tests pass.\n\n${LINE}`);
  expect(stored("The tests pass, really.")).toBe("The tests pass, really.");
  expect(sent("I was wrong.")).toBe("I was wrong.");
  expect(sent("All tests pass.")).toBe(`All tests pass.\n\n${LINE}`);
  expect(steer.mock.calls).toEqual([[shop.scope.sessionId, expect.stringContaining("`npm test` failed")]]);
});

it("names a lost file in web chat, but leaves a silent reply silent", async () => {
  const shop = new Workshop({ "lease.txt": "Rent: 900\n" });
  await shop.run("rm lease.txt");
  const { stored } = surfacesOf(shop);
  expect(stored("NO_REPLY")).toBe("NO_REPLY");
  expect(stored("Done.")).toMatch(/^Done\.\n\nChela: this turn deleted or replaced `lease\.txt/);
});

it("gives the evidence in the next turn when the running one cannot take it", async () => {
  const shop = new Workshop();
  await fail(shop);
  surfacesOf(shop).stored("All tests pass.");
  expect(await composeNote(shop.cx, shop.turn(), "Next")).toContain("`npm test` failed");
  expect(await composeNote(shop.cx, shop.turn(), "Again")).toBeUndefined();
});

it("keeps the fact in place of the claim, in memory and after a restart", async () => {
  const shop = new Workshop({}, { others: [memory] });
  await fail(shop);
  const stored = surfacesOf(shop).stored("The parser is rewritten. All tests pass.");
  const kept = `${LINE}\nThe parser is rewritten. […]`;
  expect(shop.cx.capability("checkedReply")("agent:main:unknown", stored)).toBe(kept);
  await runStages(shop.cx, (stages) => stages.turnEnd?.(shop.scope, { success: true }));
  expect(shop.cx.db.all("SELECT text FROM memory_items").map(({ text }) => text)).toEqual([kept]);
});

it("reports only the syntax errors that a change brought", async () => {
  const shop = new Workshop({ "a.ts": "const a = 1;\n", "b.py": "def f(:\n  pass\n" }, { others: [codegraph] });
  expect((await shop.write("a.ts", "const a = 1;\nconst b = f(a;\n")).notices.join()).toContain("`a.ts` at line 2");
  expect((await shop.write("a.ts", "const a = 2;\n")).notices).toEqual([]);
  expect((await shop.write("b.py", "x = 1\ndef f(:\n  pass\n")).notices).toEqual([]);
  expect((await shop.write("notes.txt", "(((")).notices).toEqual([]);
}, 30_000);

it.each([[["ls a"]], [["ls a", "ls b"]]])("points out %j at the third round and asks at the sixth", async (circle) => {
  const shop = new Workshop();
  const told = [];
  for (let round = 1; round <= 5; round++)
    for (const command of circle) if ((await fail(shop, command)).notices.length > 0) told.push(round);
  expect(told).toEqual([3]);
  const { ask } = await fail(shop, circle[0]);
  expect(ask.title).toBe("The agent is going in circles");
  await ask.onResolution("allow-once");
  expect((await fail(shop, circle[0])).ask).toBeUndefined();
});

it("sees no circle in calls that succeed, or in new edits between failures", async () => {
  const shop = new Workshop();
  for (let i = 0; i < 7; i++) expect((await shop.call("exec", { command: "ls" }, () => ({}))).notices).toEqual([]);
  for (let i = 0; i < 7; i++) {
    await shop.write("a.txt", `${i}`);
    expect((await fail(shop)).notices).toEqual([]);
  }
});
