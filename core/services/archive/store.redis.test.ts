import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { RedisServer } from "../../../scripts/rig/redis.ts";
import { testRuntime } from "../../../tests/support.ts";
import { RedisLink } from "../redis/link.ts";
import { RedisArchiveStore } from "./redis-store.ts";
import { SqliteArchiveStore } from "./sqlite-store.ts";
import { TOMBSTONE_MS } from "./store.ts";

const server = await RedisServer.start();
afterAll(() => server.stop());

function redisStore() {
  const link = new RedisLink({ url: server.url, prefix: crypto.randomUUID(), gateway: "one" });
  onTestFinished(() => link.close());
  return new RedisArchiveStore(link);
}

const item = (hash, at, sessionKey = 'ann "北京"', sessionId = "1") => ({
  holder: { hash, sessionKey, sessionId, label: "exec: ls", kind: "", at },
  bytes: Buffer.alloc(10, Buffer.from([0, 255, at])),
});
const ANN = item("", 0).holder.sessionKey;
const roomy = { maxBytes: 1000 };

describe.each([
  ["SQLite", () => new SqliteArchiveStore(testRuntime().db)],
  ["Redis", redisStore],
])("the %s archive", (_name, open) => {
  it("gives back the same bytes, stored once, with every holder", async () => {
    const store = open();
    const [a, b, again] = [item("a", 1), item("b", 1), { ...item("a", 2, "bo"), bytes: item("a", 1).bytes }];
    await store.put([a, b, b], roomy);
    await store.put([again], roomy);
    expect(await store.get("a")).toEqual({ bytes: a.bytes, holders: [again.holder, a.holder] });
    expect(await store.get("c")).toBeUndefined();
    expect(await store.heldBy(ANN)).toEqual([b.holder, a.holder]);
    expect(await store.size()).toEqual({ originals: 2, bytes: 20 });
  });

  it("evicts only what ended sessions hold, and changes nothing when that is not enough", async () => {
    const store = open();
    const tight = { maxBytes: 20 };
    await store.put([item("live", 1, ANN, "12")], tight);
    await store.put([item("ended", 2)], tight);
    await store.end(ANN, "1");
    await expect(store.put([item("c", 3), item("d", 3)], tight)).rejects.toThrow("the archive is full");
    expect([await store.get("c"), await store.size()]).toEqual([undefined, { originals: 2, bytes: 20 }]);
    await store.put([item("c", 4)], tight);
    expect(await store.get("ended")).toMatchObject({ evictedAt: 4 });
    expect(await store.get("live")).toHaveProperty("bytes");
  });

  it("keeps to a capacity even in live sessions, and takes an evicted original back", async () => {
    const store = open();
    for (const each of [item("a", 1), item("b", 2), item("a", 3)]) await store.put([each], { ...roomy, capacity: 1 });
    expect(await store.get("a")).toHaveProperty("bytes");
    expect(await store.get("b")).toMatchObject({ evictedAt: 3 });
  });

  it("forgets what only that conversation holds", async () => {
    const store = open();
    await store.put([item("own", 1), item("both", 1), item("both", 1, "bo")], roomy);
    await store.forget(ANN);
    expect([await store.get("own"), await store.heldBy(ANN)]).toEqual([undefined, []]);
    expect((await store.get("both")).holders).toEqual([item("both", 1, "bo").holder]);
    expect(await store.size()).toEqual({ originals: 1, bytes: 10 });
  });

  it("expires by age only when asked to, and drops the record a year later", async () => {
    const store = open();
    await store.put([item("a", 1)], roomy);
    await store.prune(100, roomy);
    expect(await store.get("a")).toHaveProperty("bytes");
    await store.prune(100, { ...roomy, ttlMs: 50 });
    expect(await store.get("a")).toMatchObject({ evictedAt: 100 });
    await store.prune(101 + TOMBSTONE_MS, roomy);
    expect([await store.get("a"), await store.heldBy(ANN)]).toEqual([undefined, []]);
  });
});
