import { buildAgentSessionKey } from "openclaw/plugin-sdk/routing";
import { expect, it } from "vitest";
import { isMainKey, isPersonalKey } from "./keys.ts";

it.each([
  ["main", "direct", true, false],
  ["per-peer", "direct", false, true],
  ["per-channel-peer", "direct", false, true],
  ["per-account-channel-peer", "direct", false, true],
  ["main", "group", false, false],
])("reads the key that the host gives under dmScope %s to a %s chat", (dmScope, kind, isMain, isPersonal) => {
  const key = buildAgentSessionKey({ agentId: "Ops", channel: "telegram", peer: { kind, id: "7" }, dmScope });
  expect([isMainKey({}, key), isPersonalKey(key)]).toEqual([isMain, isPersonal]);
});
