import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Database, IN_MEMORY } from "../core/database/database.ts";
import { simulate } from "../extensions/team/src/daemon/fixtures/simulate.ts";
import { seeded, World } from "../extensions/team/src/daemon/fixtures/world.ts";
import { migrations, SqliteStore } from "../extensions/team/src/storage/sqlite-store.ts";
import type { Store } from "../extensions/team/src/storage/store.ts";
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
async function queueOf(queued: number, store: Store): Promise<() => Promise<number>> {
  const world = new World({ store });
  for (let i = 0; i < queued + ROUNDS * ROUND_TASKS; i++)
    await world.submit([{ agentId: AGENTS[i % 3] as string, prompt: "work" }]);
  world.boot(AGENTS);
  return async () => {
    world.events.length = 0;
    const before = process.cpuUsage();
    await world.pass(FOR_EVER_MS, hasReported(world, ROUND_TASKS));
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000 / ROUND_TASKS;
  };
}

/** The median cost with each queue. They take turns, so that a busy machine slows both alike. */
async function costs(queues: (() => Promise<number>)[]): Promise<number[]> {
  const rounds = queues.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) for (const [i, work] of queues.entries()) rounds[i]?.push(await work());
  return rounds.map((each) => percentile(each, 0.5));
}

export default (async () => {
  const dir = mkdtempSync(join(tmpdir(), "chela-bench-"));
  const opened: Database[] = [];
  const open = (path: string): Store => new SqliteStore(opened[opened.push(sqlite(path)) - 1] as Database);
  try {
    const stretches: number[] = [];
    for (let seed = 1; seed <= GRAPHS; seed++) stretches.push(await stretch(seed, open(IN_MEMORY)));
    const [small = 0, large = 0] = await costs([
      await queueOf(1000, open(join(dir, "small.db"))),
      await queueOf(10_000, open(join(dir, "large.db"))),
    ]);
    const { violations, tasks, restarts } = await simulate(7, 10_000, open(IN_MEMORY));
    return [
      { name: "finish time ÷ lower bound, mean", value: stretches.reduce((a, b) => a + b) / GRAPHS, atMost: 1.1 },
      { name: `finish time ÷ lower bound, worst of ${GRAPHS}`, value: Math.max(...stretches), atMost: 1.1 },
      { name: "CPU per task, 1,000 queued", value: small, unit: " ms" },
      { name: "CPU per task, 10,000 queued", value: large, unit: " ms" },
      { name: "growth of that cost", value: large / small, atMost: 1.3 },
      { name: `broken promises in ${tasks} tasks and ${restarts} kills`, value: violations.length, atMost: 0 },
    ] satisfies Figure[];
  } finally {
    for (const db of opened) db.close();
    rmSync(dir, { recursive: true, force: true });
  }
}) satisfies Benchmark;
