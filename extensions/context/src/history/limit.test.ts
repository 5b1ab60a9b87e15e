import { expect, it } from "vitest";
import { newSession } from "./session.ts";
import { keepWithin, sync } from "./sync.ts";

const summary = { role: "compactionSummary", summary: "S", timestamp: 0 };
const turns = (from, to) =>
  Array.from({ length: to - from + 1 }, (_, i) =>
    ["user", "assistant"].map((role) => ({ role, content: `${from + i}`, timestamp: from + i })),
  ).flat();

async function offer(session, messages, limit) {
  await sync(session, messages);
  keepWithin(session, messages, limit);
  return session.entries
    .flatMap(({ messages: [{ role, content = "S" }] }) => (role === "assistant" ? [] : content))
    .join("");
}

it("follows the host's window under a limit, and keeps its summary", async () => {
  const session = newSession("k", "t");
  expect(await offer(session, turns(1, 3), 2)).toBe("123");
  expect(await offer(session, turns(3, 4), 2)).toBe("34");
  // A compaction reads the whole transcript.
  expect(await offer(session, turns(1, 5))).toBe("345");

  const summarised = newSession("k", "t");
  await offer(summarised, [summary, ...turns(1, 3)], 2);
  expect(await offer(summarised, [summary, ...turns(3, 4)], 2)).toBe("S34");
});

it("still restores what the host failed to load, up to the limit", async () => {
  const session = newSession("k", "t");
  await offer(session, turns(1, 5), 4);
  expect(await offer(session, turns(5, 6), 4)).toBe("123456");
  expect(await offer(session, turns(6, 7), 4)).toBe("4567");
});
