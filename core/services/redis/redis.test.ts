import { execFileSync } from "node:child_process";
import { afterAll, expect, it, vi } from "vitest";
import { RedisServer } from "../../../scripts/rig/redis.ts";
import { dataChecks } from "../../../extensions/base/src/doctor/data-checks.ts";
import { tempDir, testApp, testScope } from "../../../tests/support.ts";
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
  const [one, two] = [testApp([], { settings }), testApp([], { settings })];
  two.sessions.adopt("agent:b:subagent:1", "agent:lead:main");
  const hash = await two.archive.put(testScope(two, "agent:b:subagent:1"), original("found"));
  expect(await one.archive.get(testScope(one, "agent:lead:main"), hash)).toMatchObject({ text: "found" });
  expect(await one.archive.get(testScope(one, "agent:other:main"), hash)).toEqual({ state: "unknown" });
});

it("keeps one gateway's originals when another deletes its session of the same name", async () => {
  const settings = newTeam();
  const [one, two] = [testApp([], { settings }), testApp([], { settings })];
  const hash = await one.archive.put(testScope(one), original("mine"));
  await two.archive.forget("agent:main:main");
  expect(await one.archive.get(testScope(one), hash)).toMatchObject({ text: "mine" });
});

it("keeps incognito originals out of Redis", async () => {
  const app = testApp([], { settings: newTeam() });
  const scope = testScope(app, "agent:main:dashboard:incognito-1");
  const hash = await app.archive.put(scope, original("private"));
  expect(await app.archive.get(scope, hash)).toMatchObject({ text: "private" });
  expect(await app.archive.size()).toEqual({ originals: 0, bytes: 0 });
});

it("refuses to store while Redis is down, still reads SQLite, and catches up by itself", async () => {
  const before = testApp();
  const old = await before.archive.put(testScope(before), original("old"));
  before.close();
  const app = testApp([], { stateDir: before.stateDir, settings: newTeam() });
  const scope = testScope(app);
  const kept = await app.archive.put(scope, original("kept"));
  await app.archive.put(testScope(app, "agent:main:gone"), original("deleted"));

  await server.halt();
  try {
    await expect(app.archive.put(scope, original("new"))).rejects.toThrow(/Redis at 127.0.0.1:\d+ cannot be reached/);
    expect(await app.archive.get(scope, old)).toMatchObject({ text: "old" });
    await app.archive.forget("agent:main:gone");
    const checks = await dataChecks(app);
    expect(checks).toContainEqual(expect.objectContaining({ name: "redis", state: "broken" }));
    expect(JSON.stringify(checks)).not.toContain("hunter2");
  } finally {
    await server.run();
  }
  const added = await soon(() => app.archive.put(scope, original("new")));
  expect((await app.archive.list(scope)).map(({ hash }) => hash)).toEqual([added, kept, old]);
  expect((await app.archive.size()).originals).toBe(2);
});

it("has the doctor name a wrong password, an eviction policy and missing persistence", async () => {
  const found = async (app) => (await dataChecks(app)).filter(({ name }) => name === "redis");
  const wrong = testApp([], { settings: { redis: { url: url.replace("hunter2", "other") } } });
  expect(await found(wrong)).toMatchObject([{ state: "broken", detail: expect.stringContaining("WRONGPASS") }]);
  expect(await found(testApp([], { settings: newTeam() }))).toMatchObject([{ state: "works" }]);
  const risky = await RedisServer.start("--appendonly", "no", "--maxmemory-policy", "allkeys-lru");
  const checks = await found(testApp([], { settings: { redis: { url: risky.url } } })).finally(() => risky.stop());
  expect(checks.map(({ fix }) => fix)).toEqual(["Set maxmemory-policy to noeviction.", "Set appendonly to yes."]);
});

it("counts the other gateways' spending once, by lane, also after Redis lost its data", async () => {
  const settings = newTeam();
  const [one, two] = [testApp([], { settings }), testApp([], { settings })];
  const exchanges = [one, two].map((app) => new SpendingExchange(app, app.redis));
  const spend = async (app, input, origin = "person") => {
    app.usage.record(
      { ...testScope(app), origin },
      { model: "m", input, output: 0, cacheRead: 0, cacheWrite: 0, costUsd: 1 },
    );
    await app.db.write(() => {});
    for (const exchange of [...exchanges, ...exchanges]) await exchange.run();
  };
  const elsewhere = (app, since = 0) => app.usage.elsewhere({ lane: "foreground", since });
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
    import { App } from ${JSON.stringify(new URL("../app.ts", import.meta.url).href)};
    for (const config of [{}, ${JSON.stringify(newTeam())}]) {
      const hostConfig = () => ({ plugins: { entries: { chela: { config } } } });
      const stateDir = ${JSON.stringify(tempDir())} + "/" + Object.keys(config).length;
      const app = new App({ extensions: [], stateDir, dataDir: stateDir, hostConfig });
      await app.archive.put(app.sessions.local(), { text: "text", label: "" });
      console.log(Object.keys(createRequire(import.meta.url).cache).some((path) => path.includes("ioredis")));
    }`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", program], {
    encoding: "utf8",
    timeout: 50_000,
  });
  expect(output).toBe("false\ntrue\n");
});
