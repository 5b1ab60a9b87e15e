import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Database, IN_MEMORY } from "../core/lib/index.ts";
import { RedisLink } from "../core/services/redis/link.ts";
import { simulate } from "../extensions/team/src/daemon/fixtures/simulate.ts";
import { seeded, World } from "../extensions/team/src/daemon/fixtures/world.ts";
import { RedisStore } from "../extensions/team/src/redis/redis-store.ts";
import { migrations, SqliteStore } from "../extensions/team/src/storage/sqlite-store.ts";
import type { Store } from "../extensions/team/src/storage/store.ts";
import { RedisServer } from "../scripts/rig/redis.ts";
import { type Benchmark, type Figure, percentile } from "./support/figures.ts";

const [GRAPHS, GRAPH_TASKS, SLOTS, ROUNDS, ROUND_TASKS] = [20, 200, 4, 9, 100];
const AGENTS = ["a", "b", "c"];
const FOR_EVER_MS = 1e10;

const sqlite = (path: string): Database => new Database(path, [{ id: "team", migrations }]);

function hasReported(world: World, jobs: number): () => boolean {
  let [read, reported] = [0, 0];
  return () => {
    reported += world.events.slice(read).filter(({ kind }) => kind === "job").length;
    read = world.events.length;
    return reported >= jobs;
  };
}

/** Finish time over its lower bound. The scheduler is not told how long a task takes. */
async function stretch(seed: number, store: Store): Promise<number> {
  const random = seeded(seed);
  // From wide graphs, where the work bounds the time, to deep ones, where the critical path does.
  const reach = [200, 60, 25, 12, 5][seed % 5] as number;
  const durations = Array.from({ length: GRAPH_TASKS }, () => Math.ceil(1000 + random() * 19_000));
  const needs = durations.map((_, i) =>
    Array.from({ length: i && Math.floor(random() * 4) }, () => i - 1 - Math.floor(random() * Math.min(i, reach))),
  );
  const ends: number[] = [];
  for (const [i, ms] of durations.entries()) ends[i] = ms + Math.max(0, ...(needs[i] ?? []).map((j) => ends[j] ?? 0));

  const world = new World({ store, script: ({ prompt }) => ({ ms: durations[Number(prompt)] }) });
  const startedAt = world.now;
  world.boot(AGENTS);
  await world.submit(
    needs.map((on, i) => ({ id: `${i}`, prompt: `${i}`, agentId: AGENTS[i % 3] as string, dependsOn: on.map(String) })),
  );
  await world.pass(FOR_EVER_MS, hasReported(world, 1));
  return (world.now - startedAt) / Math.max(...ends, durations.reduce((a, b) => a + b) / SLOTS);
}

/** Fills a queue. Each call of the result works off some tasks, and returns the CPU milliseconds for one. */
async function queueOf(queued: number, store: Store, cpuMs: () => Promise<number>): Promise<() => Promise<number>> {
  const world = new World({ store });
  for (let i = 0; i < queued + ROUNDS * ROUND_TASKS; i++)
    await world.submit([{ agentId: AGENTS[i % 3] as string, prompt: "work" }]);
  world.boot(AGENTS);
  return async () => {
    world.events.length = 0;
    const before = await cpuMs();
    await world.pass(FOR_EVER_MS, hasReported(world, ROUND_TASKS));
    return ((await cpuMs()) - before) / ROUND_TASKS;
  };
}

/** The median cost with each queue. They take turns, so that a busy machine slows both alike. */
async function costs(queues: (() => Promise<number>)[]): Promise<number[]> {
  const rounds = queues.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) for (const [i, work] of queues.entries()) rounds[i]?.push(await work());
  return rounds.map((each) => percentile(each, 0.5));
}

interface BackEnd {
  name: string;
  graphs: number;
  simulatedTasks: number;
  /** An empty store. One with a name is on disk. */
  open(name?: string): Store;
  cpuMs(): Promise<number>;
}

async function measure({ name, graphs, simulatedTasks, open, cpuMs }: BackEnd): Promise<Figure[]> {
  const stretches: number[] = [];
  for (let seed = 1; seed <= graphs; seed++) stretches.push(await stretch(seed, open()));
  const [small = 0, large = 0] = await costs([
    await queueOf(1000, open("small"), cpuMs),
    await queueOf(10_000, open("large"), cpuMs),
  ]);
  const { violations, tasks, restarts } = await simulate(7, simulatedTasks, open());
  return [
    { name: "finish time ÷ lower bound, mean", value: stretches.reduce((a, b) => a + b) / graphs, atMost: 1.1 },
    { name: `finish time ÷ lower bound, worst of ${graphs}`, value: Math.max(...stretches), atMost: 1.1 },
    { name: "CPU per task, 1,000 queued", value: small, unit: " ms" },
    { name: "CPU per task, 10,000 queued", value: large, unit: " ms" },
    { name: "growth of that cost", value: large / small, atMost: 1.3 },
    { name: `broken promises in ${tasks} tasks and ${restarts} kills`, value: violations.length, atMost: 0 },
  ].map((figure) => ({ ...figure, name: `${name}: ${figure.name}` }));
}

async function onSqlite(): Promise<Figure[]> {
  const dir = mkdtempSync(join(tmpdir(), "chela-bench-"));
  const opened: Database[] = [];
  const open = (name?: string): Store =>
    new SqliteStore(opened[opened.push(sqlite(name ? join(dir, `${name}.db`) : IN_MEMORY)) - 1] as Database);
  const cpuMs = async (): Promise<number> => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
  try {
    return await measure({ name: "SQLite", graphs: GRAPHS, simulatedTasks: 10_000, open, cpuMs });
  } finally {
    for (const db of opened) db.close();
    rmSync(dir, { recursive: true, force: true });
  }
}

/** The CPU is the server's, which all gateways share. This process spins while it waits, so its own says nothing. */
async function onRedis(): Promise<Figure[]> {
  const server = await RedisServer.start();
  const connect = (): RedisLink => new RedisLink({ url: server.url, prefix: crypto.randomUUID(), gateway: "bench" });
  const link = connect();
  const cpuMs = async (): Promise<number> => {
    const info = await link.run((client) => client.info("cpu"));
    return [...info.matchAll(/^used_cpu_(?:sys|user):(\S+)/gm)].reduce((sum, [, each]) => sum + Number(each) * 1000, 0);
  };
  try {
    return await measure({
      name: "Redis",
      graphs: 5,
      simulatedTasks: 1000,
      open: () => new RedisStore(connect()),
      cpuMs,
    });
  } finally {
    await server.stop();
  }
}

/** Both back ends, or the one that is named: `sqlite` or `redis`. */
export default (async ([only]) => [
  ...(only === "redis" ? [] : await onSqlite()),
  ...(only === "sqlite" ? [] : await onRedis()),
]) satisfies Benchmark;
