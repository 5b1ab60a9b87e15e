import { expect, it } from "vitest";
import { hasBadPairing } from "../../bench/replay/score.ts";
import { composeNote } from "../../core/runtime/index.ts";
import { testExtension, testRuntime } from "../support.ts";
import { newSession, sharedGateway, webSession } from "./shared.ts";
import { extendsRequest, LEDGER, read, textOf } from "./support/context.ts";

const gateway = await sharedGateway();

it("carries one turn of 200 calls through a 16k window", async () => {
  const session = newSession("context-16k");
  const batches = Array.from({ length: 20 }, (_, batch) => ({
    toolCalls: Array.from({ length: 10 }, (_, i) => read(`part${batch}x${i}`, 6).toolCalls[0]),
  }));
  const { state, text, requests } = await gateway.play(session, "Survey every part, and keep the tide table.", batches);
  expect([state, text]).toEqual(["final", expect.stringMatching(/^Done\.\s+The model refused .* Chela /)]);
  expect(requests).toHaveLength(21);
  for (const request of requests) {
    expect(textOf(request)).toContain("Survey every part, and keep the tide table.");
    expect(hasBadPairing(request.messages)).toBe(false);
  }
  expect(textOf(requests.at(-1))).toContain(LEDGER);
});

// In web chat, since a channel's instructions alone would fill this window.
it("pages reads and keeps going in the smallest window that the host accepts", async () => {
  const session = webSession("context-4k");
  await gateway.play(session, "The password hint is heron.", [read("tiny1", 200)]);
  const { text, requests } = await gateway.play(session, "Next.", [read("tiny2", 200), read("tiny3", 200)]);
  expect(text).toBe("Done.");
  expect(textOf(requests.at(-1))).toContain("The password hint is heron.");
  expect(requests.map(textOf).join()).toMatch(/Page ends at character \d+/);
});

it("follows a change to a model with a smaller window", async () => {
  const session = newSession("direct");
  await gateway.play(session, "Remember the lighthouse.", [
    { toolCalls: ["a", "b", "c"].flatMap((name) => read(name, 900).toolCalls) },
  ]);
  await gateway.chat.call("sessions.patch", { key: session, model: "rig/window-32k" });
  const { text, requests } = await gateway.play(session, "Still there?");
  expect(text).toMatch(/^Done\.\s+Chela compacted/);
  expect(requests.map((request) => request.model)).toEqual(["window-32k"]);
  expect(textOf(requests[0])).toContain("Remember the lighthouse.");
});

it("re-attaches a note with the bytes that the host sent", async () => {
  const sessionKey = webSession("context-32k");
  const text = "Recalled:\n- 潮汐 at six";
  await gateway.play(sessionKey, "Hello.");
  const { sessionId } = await gateway.chat.call("chat.history", { sessionKey });
  // A second process keeps the note, and the fixture plugin hands the same text to the host.
  const cx = testRuntime([testExtension("noter", { stages: { note: () => text } })], {
    stateDir: gateway.home.stateDir,
  });
  await composeNote(cx, cx.sessions.update(sessionKey, { sessionId, isOwner: true }), "When is high tide?");
  const noted = await gateway.play(sessionKey, "When is high tide?");
  expect(textOf(noted.requests[0])).toContain(`${text}\n\nWhen is high tide?`);
  extendsRequest((await gateway.play(sessionKey, "Thanks.")).requests[0], noted.requests[0]);
});
