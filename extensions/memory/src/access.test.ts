import { expect, it } from "vitest";
import { testRuntime, testScope } from "../../../tests/support.ts";
import { openMemory } from "./access.ts";

it.each([
  ["agent:main:one", { channel: "telegram", senderId: "7" }, "sender:telegram:7"],
  ["agent:main:one", { channel: "webchat", senderId: "webchat-ui" }, "chat:agent:main:one"],
  ["agent:main:main", { origin: "heartbeat" }, "owner"],
  ["agent:main:one", { origin: "heartbeat" }, "chat:agent:main:one"],
  ["agent:main:cron:7", { origin: "cron" }, "owner"],
])("gives a turn in %s with %j the space %s", (key, facts, space) => {
  const cx = testRuntime();
  expect(openMemory(cx, testScope(cx, key, { isOwner: false, ...facts })).space).toBe(`main/${space}`);
});

it("acts for whoever last spoke in a turn that is resumed after a restart", () => {
  const before = testRuntime();
  testScope(before);
  testScope(before, "agent:main:one");
  testScope(before, "agent:main:main", { isOwner: false, channel: "telegram", senderId: "7" });
  before.close();
  const cx = testRuntime([], { stateDir: before.host.stateDir });
  const spaceOf = (key, origin) => openMemory(cx, testScope(cx, key, { isOwner: false, origin })).space;
  expect(spaceOf("agent:main:one", "agent")).toBe("main/owner");
  expect(spaceOf("agent:main:main", "heartbeat")).toBe("main/sender:telegram:7");
});
