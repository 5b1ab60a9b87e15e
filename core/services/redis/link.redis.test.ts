import { execFileSync } from "node:child_process";
import { afterAll, expect, it, vi } from "vitest";
import { dataChecks } from "../../../extensions/base/src/doctor/data-checks.ts";
import { RedisServer } from "../../../scripts/rig/redis.ts";
import { tempDir, testRuntime, testScope } from "../../../tests/support.ts";
import { SpendingExchange } from "./spending.ts";

// Without syncs, because one that a busy disk holds up also holds up the writes that a kill would then lose.
const server = await RedisServer.start("--requirepass", "hunter2", "--appendfsync", "no");
afterAll(() => server.stop());

const url = server.url.replace("//", "//:hunter2@");
const newTeam = () => ({ redis: { url, prefix: crypto.randomUUID() } });
const original = (text) => ({ text, label: "exec: ls" });
const soon = (check) => vi.waitFor(check, { timeout: 30_000 });

it("shares an original within one conversation, whichever gateway its subagent ran on", async () => {
  const settings = newTeam();
  const [one, two] = [testRuntime([], { settings }), testRuntime([], { settings })];
  two.sessions.adopt("agent:b:subagent:1", "agent:lead:main");
  const hash = await two.archive.put(testScope(two, "agent:b:subagent:1"), original("found"));
  expect(await one.archive.get(testScope(one, "agent:lead:main"), hash)).toMatchObject({ text: "found" });
  expect(await one.archive.get(testScope(one, "agent:other:main"), hash)).toEqual({ state: "unknown" });
});

it("keeps one gateway's originals when another deletes its session of the same name", async () => {
  const settings = newTeam();
  const [one, two] = [testRuntime([], { settings }), testRuntime([], { settings })];
  const hash = await one.archive.put(testScope(one), original("mine"));
  await two.archive.forget("agent:main:main");
  expect(await one.archive.get(testScope(one), hash)).toMatchObject({ text: "mine" });
});

it("keeps incognito originals out of Redis", async () => {
  const cx = testRuntime([], { settings: newTeam() });
  const scope = testScope(cx, "agent:main:dashboard:incognito-1");
  const hash = await cx.archive.put(scope, original("private"));
  expect(await cx.archive.get(scope, hash)).toMatchObject({ text: "private" });
  expect(await cx.archive.size()).toEqual({ originals: 0, bytes: 0 });
});

it("refuses to store while Redis is down, still reads SQLite, and catches up by itself", async () => {
  const before = testRuntime();
  const old = await before.archive.put(testScope(before), original("old"));
  before.close();
  const cx = testRuntime([], { stateDir: before.host.stateDir, settings: newTeam() });
  const scope = testScope(cx);
  const kept = await cx.archive.put(scope, original("kept"));
  await cx.archive.put(testScope(cx, "agent:main:gone"), original("deleted"));

  await server.halt();
  try {
    await expect(cx.archive.put(scope, original("new"))).rejects.toThrow(/Redis at 127.0.0.1:\d+ cannot be reached/);
    expect(await cx.archive.get(scope, old)).toMatchObject({ text: "old" });
    await cx.archive.forget("agent:main:gone");
    const checks = await dataChecks(cx);
    expect(checks).toContainEqual(expect.objectContaining({ name: "redis", state: "broken" }));
    expect(JSON.stringify(checks)).not.toContain("hunter2");
  } finally {
    await server.run();
  }
  const added = await soon(() => cx.archive.put(scope, original("new")));
  expect((await cx.archive.list(scope)).map(({ hash }) => hash)).toEqual([added, kept, old]);
  expect((await cx.archive.size()).originals).toBe(2);
});

it("has the doctor name a wrong password, an eviction policy and missing persistence", async () => {
  const found = async (cx) => (await dataChecks(cx)).filter(({ name }) => name === "redis");
  const wrong = testRuntime([], { settings: { redis: { url: url.replace("hunter2", "other") } } });
  expect(await found(wrong)).toMatchObject([{ state: "broken", detail: expect.stringContaining("WRONGPASS") }]);
  expect(await found(testRuntime([], { settings: newTeam() }))).toMatchObject([{ state: "works" }]);
  const risky = await RedisServer.start("--appendonly", "no", "--maxmemory-policy", "allkeys-lru");
  const checks = await found(testRuntime([], { settings: { redis: { url: risky.url } } })).finally(() => risky.stop());
  expect(checks.map(({ fix }) => fix)).toEqual(["Set maxmemory-policy to noeviction.", "Set appendonly to yes."]);
});

it("counts the other gateways' spending once, by lane, also after Redis lost its data", async () => {
  const settings = newTeam();
  const [one, two] = [testRuntime([], { settings }), testRuntime([], { settings })];
  const exchanges = [one, two].map((cx) => new SpendingExchange(cx, cx.redis));
  const spend = async (cx, input, origin = "person") => {
    cx.usage.record(
      { ...testScope(cx), origin },
      { model: "m", input, output: 0, cacheRead: 0, cacheWrite: 0, costUsd: 1 },
    );
    await cx.db.write(() => {});
    for (const exchange of [...exchanges, ...exchanges]) await exchange.run();
  };
  const elsewhere = (cx, since = 0) => cx.usage.elsewhere({ lane: "foreground", since });
  await spend(one, 100);
  await spend(one, 7, "heartbeat");
  await spend(two, 30);
  await one.redis.run((client) => client.flushall());
  await spend(one, 100);
  expect(elsewhere(two)).toEqual({ calls: 2, tokens: 200, costUsd: 2, unpricedCalls: 0 });
  expect([elsewhere(one).tokens, elsewhere(one, Date.now() + 1).tokens]).toEqual([30, 0]);
});

it("loads no Redis client without redis.url, and lets a program with one exit", () => {
  const program = `
    import { createRequire } from "node:module";
    import { createRuntime } from ${JSON.stringify(new URL("../../runtime/index.ts", import.meta.url).href)};
    import { createHost } from ${JSON.stringify(new URL("../../../hosts/openclaw/host.ts", import.meta.url).href)};
    for (const config of [{}, ${JSON.stringify(newTeam())}]) {
      const hostConfig = () => ({ plugins: { entries: { chela: { config } } } });
      const stateDir = ${JSON.stringify(tempDir())} + "/" + Object.keys(config).length;
      const cx = createRuntime({ extensions: [], vocabulary: { extensions: [], profileKeys: {} }, dataDir: stateDir, host: createHost({ stateDir, config: hostConfig }) });
      await cx.archive.put(cx.sessions.local(), { text: "text", label: "" });
      console.log(Object.keys(createRequire(import.meta.url).cache).some((path) => path.includes("ioredis")));
    }`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", program], {
    encoding: "utf8",
    timeout: 50_000,
  });
  expect(output).toBe("false\ntrue\n");
});
