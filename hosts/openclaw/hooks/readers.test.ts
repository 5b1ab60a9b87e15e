import { expect, it } from "vitest";
import { testRuntime, testScope } from "../../../tests/support.ts";
import { learnRoute, readersOf, registerReaderHook, routeOfTurn } from "./readers.ts";

const MAIN = "agent:main:main";
const hostConfig = () => ({ commands: { ownerAllowFrom: ["telegram:111", "slack:U1"] } });

function hear(cx, channelId, conversationId, senderId, isGroup) {
  registerReaderHook(cx, { on: (_name, hook) => hook({ isGroup, senderId }, { channelId, conversationId }) });
}

function audience(cx, channel, to, facts) {
  const route = { channel, to };
  const readers = readersOf(cx, MAIN, { route, ...facts });
  return cx.sessions.audienceOf(testScope(cx, MAIN, { channel, route, isOwner: false, ...facts, ...readers }));
}

it.each([
  ["telegram:111", { senderId: "111", isOwner: true }, "owner"],
  ["telegram:222", { senderId: "222" }, "sender:telegram:222"],
  ["telegram:-5", { senderId: "111", isOwner: true }, "chat:telegram:-5"],
  ["telegram:-5:topic:3", { senderId: "111", isOwner: true, from: "telegram:group:-5" }, "chat:telegram:-5"],
  ["telegram:111", { origin: "heartbeat" }, "owner"],
  ["telegram:-5", { origin: "heartbeat" }, "chat:telegram:-5"],
])("takes a reply to %s in the main session, with %j, for %s's", (to, facts, expected) => {
  expect(audience(testRuntime([], { hostConfig }), "telegram", to, facts)).toBe(expected);
});

it("learns of a private chat whose id is not its person's, and still knows it after a restart", () => {
  const before = testRuntime([], { hostConfig });
  expect(audience(before, "slack", "channel:D9", { senderId: "U1", isOwner: true })).toBe("chat:slack:d9");
  hear(before, "slack", "D9", "U1", false);
  expect(audience(before, "slack", "channel:D9", { senderId: "U1", isOwner: true })).toBe("owner");
  before.close();
  const cx = testRuntime([], { hostConfig, stateDir: before.host.stateDir });
  expect(audience(cx, "slack", "channel:D9", { origin: "heartbeat" })).toBe("owner");
});

it("does not give a turn the route of the chat before it", () => {
  const cx = testRuntime();
  learnRoute(cx, MAIN, { channel: "telegram", to: "telegram:111" });
  hear(cx, "telegram", "-5", "111", true);
  expect(routeOfTurn(cx, MAIN, { channel: "telegram", chatId: "-5" })).toEqual({ channel: "telegram", to: "-5" });
  expect(routeOfTurn(cx, MAIN, { channel: "webchat" })).toBeUndefined();
});

it("keeps a new transcript's identity across a restart, although the host's id stays", () => {
  const before = testRuntime();
  expect(before.sessions.endTranscript(MAIN, "s")).toBe("s");
  const { transcriptId } = testScope(before, MAIN, { sessionId: "s" });
  expect(transcriptId).not.toBe("s");
  before.close();
  const cx = testRuntime([], { stateDir: before.host.stateDir });
  expect(testScope(cx, MAIN, { sessionId: "s" })).toMatchObject({ sessionId: "s", transcriptId });
});
