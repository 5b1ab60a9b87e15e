import { expect, it } from "vitest";
import { testApp, testScope } from "../../../core/testing.ts";
import { openMemory } from "./access.ts";

it.each([
  ["agent:main:one", { channel: "telegram", senderId: "7" }, "sender:telegram:7"],
  ["agent:main:one", { channel: "webchat", senderId: "webchat-ui" }, "chat:agent:main:one"],
  ["agent:main:main", { origin: "heartbeat" }, "owner"],
  ["agent:main:one", { origin: "heartbeat" }, "chat:agent:main:one"],
  ["agent:main:cron:7", { origin: "cron" }, "owner"],
])("gives a turn in %s with %j the space %s", (key, facts, space) => {
  const app = testApp();
  expect(openMemory(app, testScope(app, key, { isOwner: false, ...facts })).space).toBe(`main/${space}`);
});
