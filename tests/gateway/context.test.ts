import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { hasBadPairing } from "../../bench/replay/score.ts";
import { testApp } from "../../core/testing.ts";
import { call, callHidden, newSession, sharedGateway } from "./shared.ts";

const gateway = await sharedGateway();
const LEDGER = "# Ledger of the earlier conversation";

/** A file of about 13 tokens a line, each line different. */
function notesFile(name, lines) {
  const dir = join(gateway.home.dir, "context-files");
  const line = (i) => `${name} entry ${i}: the ferry leaves the harbour at dawn`;
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, `${name}.txt`), Array.from({ length: lines }, (_, i) => line(i)).join("\n"));
  return join(dir, `${name}.txt`);
}

const read = (name, lines) => call("read", { path: notesFile(name, lines) });
const textOf = (request) => request.messages.map((message) => message.text).join("\n");
/** Without the note that the host closes each request with. */
const lasting = ({ messages }) => messages.filter(({ text }) => !text.startsWith("<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT"));
const extendsRequest = (next, previous) =>
  expect(next.messages.slice(0, lasting(previous).length)).toEqual(lasting(previous));

it("compacts without a model, tells the user, keeps the prefix across a restart, and fetches a line back", async () => {
  const session = newSession("context-32k");
  await gateway.play(session, "Rule one: never rename the harbour module.", [read("alpha", 250), read("beta", 250)]);
  await gateway.play(session, "继续读后面的文件。", [read("gamma", 250), read("delta", 250), read("omega", 250)]);
  const third = await gateway.play(session, "再读两个文件。", [read("kappa", 250), read("sigma", 250)]);
  const last = third.requests.at(-1);
  expect(third.text).toBe("Done.");
  expect(textOf(last)).toContain(LEDGER);
  expect(textOf(last)).toContain("[1] Rule one: never rename the harbour module.");
  expect(textOf(last)).not.toContain("alpha entry 249");
  await expect
    .poll(async () => JSON.stringify(await gateway.chat.call("chat.history", { sessionKey: session })), {
      timeout: 20_000,
    })
    .toContain("Chela 已压缩");

  await gateway.play(session, "/compact");
  // One turn later the host itself joins the unanswered command to the message after it.
  await gateway.play(session, "Good.");
  const before = await gateway.play(session, "Thanks.");
  await gateway.restart();
  const { requests, results } = await gateway.play(session, "What was entry 249 of alpha?", [
    call("headroom_retrieve", { query: "alpha entry 249" }),
    callHidden("context_inspect", {}),
  ]);
  extendsRequest(requests[0], before.requests.at(-1));
  expect(textOf(requests[0])).not.toContain("Chela 已");
  expect(results[0]).toContain("alpha entry 249: the ferry leaves");
  expect(results[1]).toMatch(/of 32k tokens/);
  expect((await gateway.play(session, "/chela context")).text).toMatch(/Layers: [1-9]\d* turns in a ledger/);

  await gateway.play(session, "/reset");
  expect(textOf((await gateway.play(session, "Hello again.")).requests[0])).not.toContain(LEDGER);
});

it("carries one turn of 200 calls through a 16k window", async () => {
  const session = newSession("context-16k");
  const batches = Array.from({ length: 20 }, (_, batch) => ({
    toolCalls: Array.from({ length: 10 }, (_, i) => read(`part${batch}x${i}`, 6).toolCalls[0]),
  }));
  const { state, text, requests } = await gateway.play(session, "Survey every part, and keep the tide table.", batches);
  expect([state, text]).toEqual(["final", "Done."]);
  expect(requests).toHaveLength(21);
  for (const request of requests) {
    expect(textOf(request)).toContain("Survey every part, and keep the tide table.");
    expect(hasBadPairing(request.messages)).toBe(false);
  }
  expect(textOf(requests.at(-1))).toContain(LEDGER);
});

it("pages reads and keeps going in the smallest window that the host accepts", async () => {
  const session = newSession("context-4k");
  await gateway.play(session, "The password hint is heron.", [read("tiny1", 200)]);
  const { text, requests } = await gateway.play(session, "Next.", [read("tiny2", 200), read("tiny3", 200)]);
  expect(text).toBe("Done.");
  expect(textOf(requests.at(-1))).toContain("The password hint is heron.");
  expect(requests.map(textOf).join()).toMatch(/Page ends at character \d+/);
});

it("follows a change to a model with a smaller window", async () => {
  const session = newSession();
  await gateway.play(session, "Remember the lighthouse.", [
    { toolCalls: ["a", "b", "c"].flatMap((name) => read(name, 900).toolCalls) },
  ]);
  await gateway.chat.call("sessions.patch", { key: session, model: "rig/window-32k" });
  const { text, requests } = await gateway.play(session, "Still there?");
  expect(text).toBe("Done.");
  expect(requests.map((request) => request.model)).toEqual(["window-32k"]);
  expect(textOf(requests[0])).toContain("Remember the lighthouse.");
});

it("re-attaches a note with the bytes that the host sent", async () => {
  const sessionKey = newSession("context-32k");
  const text = "Recalled:\n- 潮汐 at six";
  await gateway.play(sessionKey, "Hello.");
  const { sessionId } = await gateway.chat.call("chat.history", { sessionKey });
  // A second process keeps the note, and the fixture plugin hands the same text to the host.
  const app = testApp([{ id: "noter", description: "", settings: [], stages: { note: () => text } }], {
    stateDir: gateway.home.stateDir,
  });
  await app.notes.compose({ ...app.sessions.get(sessionKey), sessionId }, "When is high tide?");
  const noted = await gateway.play(sessionKey, "When is high tide?");
  expect(textOf(noted.requests[0])).toContain(`${text}\n\nWhen is high tide?`);
  extendsRequest((await gateway.play(sessionKey, "Thanks.")).requests[0], noted.requests[0]);
});
