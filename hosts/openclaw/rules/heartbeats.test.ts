import { expect, it } from "vitest";
import { hostInternals } from "../../../tests/host-internals.ts";
import { heartbeats, kindOfHeartbeat, withoutQuietPolls } from "./heartbeats.ts";

const text = (value) => ({ type: "text", text: value });
const POLL = text("[OpenClaw heartbeat poll]");
const user = (...content) => ({ role: "user", content });
const answer = (...content) => ({ role: "assistant", content });

it("reads the host's prompts and quiet replies as the host does", async () => {
  const host = await hostInternals("heartbeat", "resolveHeartbeatPromptCore");
  for (const prompt of [host.resolveHeartbeatPromptCore(), host.resolveHeartbeatPromptForResponseTool()]) {
    const time = "\nCurrent time: Monday\nReference UTC: 2026-01-05";
    expect(kindOfHeartbeat(prompt + time)).toBe("poll");
    expect(kindOfHeartbeat(`${prompt}\n\nHeartbeat monitor scratch:\n- Look.${time}`)).toBe("checklist");
    expect(kindOfHeartbeat(`${prompt}\nSomething else.${time}`)).toBe("event");
    expect(kindOfHeartbeat(prompt + time, prompt)).toBe("checklist");
  }
  expect(kindOfHeartbeat("A scheduled reminder has been triggered.", "Check mail.")).toBe("event");
  for (const reply of [
    "NO_REPLY",
    "HEARTBEAT_OK over: 1, 2",
    `HEARTBEAT_OK ${"long ".repeat(80)}`,
    "Say NO_REPLY now?",
    "Fire!",
  ])
    expect(!heartbeats.alertIn(answer(text(reply))), reply).toBe(host.isHeartbeatAcknowledgementText(reply));
});

it("takes quiet polls out of a history, also where the host has joined them to a message", () => {
  const respond = (notify) =>
    answer({ type: "toolCall", name: "heartbeat_respond", arguments: { notify, notificationText: "Fire!" } });
  const kept = [user(POLL), answer(text("Fire!")), user(POLL), respond(true)];
  const messages = [
    ...[user(POLL, POLL, text("Hello.")), answer(text("Hi."))],
    ...[user(POLL), { role: "custom" }, answer(text("NO_REPLY")), user(POLL), respond(false), { role: "toolResult" }],
    ...[user(POLL, POLL), ...kept.slice(1), user(POLL)],
  ];
  expect(withoutQuietPolls(messages)).toEqual([user(text("Hello.")), answer(text("Hi.")), ...kept]);
  expect(withoutQuietPolls(messages, true).at(-1)).toEqual(user(POLL));
});
