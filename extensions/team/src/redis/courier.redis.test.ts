import { afterAll, expect, it, onTestFinished, vi } from "vitest";
import { RedisLink } from "../../../../core/services/redis/link.ts";
import { RedisServer } from "../../../../scripts/rig/redis.ts";
import { testRuntime, testScope } from "../../../../tests/support.ts";
import { team as extension } from "../../descriptor.ts";
import { claim } from "../daemon/claim.ts";
import { simulate } from "../daemon/fixtures/simulate.ts";
import { Scheduler } from "../daemon/scheduler.ts";
import { delegate } from "../gateway/delegate.ts";
import { liveOf, teamOf } from "../gateway/team-of.ts";
import { storeContract } from "../storage/fixtures/contract.ts";
import { transact } from "../storage/transaction.ts";
import { cancel, findTasks } from "../tasks/control.ts";
import { lanesOf, tasks } from "../tasks/records.ts";
import { submit } from "../tasks/submit.ts";
import { Courier } from "./courier.ts";
import { checkIn, otherGateways } from "./members.ts";
import { RedisStore } from "./redis-store.ts";

const server = await RedisServer.start("--appendfsync", "no");
afterAll(() => server.stop());

function openStore(prefix = crypto.randomUUID()) {
  const link = new RedisLink({ url: server.url, prefix, gateway: "one" });
  onTestFinished(() => link.close());
  return new RedisStore(link);
}

storeContract("Redis", () => {
  const prefix = crypto.randomUUID();
  return () => openStore(prefix);
});

it("keeps the scheduler's promises on Redis", async () => {
  expect((await simulate(3, 40, openStore())).violations).toEqual([]);
});

const soon = (check) => vi.waitFor(check, { timeout: 30_000, interval: 25 });
const hang = (_task, signal) =>
  new Promise((resolve) => signal.addEventListener("abort", () => resolve({ kind: "cancelled" })));
const answer = async () => ({ kind: "done", text: "done" });

/** Its scheduler never polls and its clock stands still, so only BullMQ can wake it or free a task. */
function boot(prefix, agents, run = answer) {
  const settings = { redis: { url: server.url, prefix }, team: { heartbeatSeconds: 0.4 } };
  const cx = testRuntime([extension], { settings, now: () => 1.8e12 });
  const team = teamOf(cx);
  const runner = { agents: () => agents, run, traffic: () => [], wake() {}, after: () => () => {}, fault() {} };
  const courier = new Courier(cx.redis.place, team, runner, () => scheduler.kick());
  const scheduler = new Scheduler(team, runner, courier);
  liveOf(cx).committed = (changes) => courier.announce(changes);
  scheduler.start();
  onTestFinished(() => scheduler.stop().finally(() => courier.stop()));
  const caller = {
    agentId: "lead",
    sessionKey: "s",
    rootKey: "s",
    gateway: team.gateway,
    person: "p",
    owner: "p",
    chain: { id: "c", path: [] },
  };
  return {
    team,
    courier,
    scheduler,
    send: (agentId) => submit(team, caller, [{ agentId, prompt: "work" }]),
    find: async ({ id }) => (await findTasks(team, id))[0],
    locks: () => cx.redis.run((client) => client.keys(`${prefix}:bull:*:attempt-*:lock`)),
  };
}

it("delivers to the gateway that has the agent, refuses while Redis is down, and recovers", async () => {
  const prefix = crypto.randomUUID();
  boot(prefix, ["b"]);
  const lead = boot(prefix, ["lead"]);
  await soon(async () => expect(await otherGateways(lead.team)).toHaveLength(1));
  await lead.courier.beat();
  const completes = async () => {
    const job = await soon(() => lead.send("b"));
    await soon(async () => expect((await lead.find(job)).state).toBe("completed"));
  };
  await completes();
  await server.halt();
  await expect(lead.send("b").finally(() => server.run())).rejects.toThrow("cannot be reached");
  await completes();
});

it("takes over an attempt whose lock ran out", async () => {
  const prefix = crypto.randomUUID();
  const dying = boot(prefix, ["b"], hang);
  const job = await dying.send("b");
  dying.scheduler.kick();
  await soon(async () => expect(await dying.locks()).toHaveLength(1));
  await dying.courier.stop();
  const heir = boot(prefix, ["b"]);
  await soon(async () => expect(await heir.find(job)).toMatchObject({ state: "completed", interruptions: 1 }));
});

it("stops a run when a program that is no gateway cancels it", async () => {
  const prefix = crypto.randomUUID();
  const busy = boot(prefix, ["b"], hang);
  const job = await busy.send("b");
  busy.scheduler.kick();
  await soon(async () => expect((await busy.find(job)).state).toBe("running"));
  await cancel(
    teamOf(testRuntime([extension], { settings: { redis: { url: server.url, prefix } }, now: () => 1.8e12 })),
    job.id,
  );
  await soon(async () => expect((await busy.find(job)).state).toBe("cancelled"));
});

it("goes on with what 0.1.0 left: a queued task, and one under a lease of a gateway that is gone", async () => {
  const prefix = crypto.randomUUID();
  const old = boot(prefix, []);
  const jobs = [await old.send("b"), await old.send("b")];
  await old.scheduler.stop().then(() => old.courier.stop());
  await transact({ ...old.team, gateway: "gone" }, async (tx) => {
    await claim(tx, jobs[0].id, "b", { token: "t", leaseUntil: 1.9e12 });
    expect((await tx.get(tasks, jobs[0].id)).state).toBe("running");
  });
  const heir = boot(prefix, ["b"]);
  for (const job of jobs) await soon(async () => expect((await heir.find(job)).state).toBe("completed"));
});

it("accepts an agent that only another gateway has, but keeps a confined session's tasks at home", async () => {
  const chela = { config: { redis: { url: server.url, prefix: crypto.randomUUID() } } };
  const config = {
    plugins: { entries: { chela } },
    agents: { entries: { lead: { subagents: { allowAgents: ["*"] } } } },
  };
  const [here, there] = [0, 1].map(() => testRuntime([extension], { hostConfig: () => config }));
  const send = (agentId, more) =>
    delegate(here, { ...testScope(here, "agent:lead:main"), ...more }, [{ agentId, prompt: "work" }]);
  await expect(send("scout")).rejects.toThrow('no agent "scout"');
  await checkIn(teamOf(there), ["scout"]);
  expect((await send("scout")).open).toBe(1);

  await expect(send("scout", { workspaceOnly: true })).rejects.toThrow("only on another gateway");
  await send("lead", { workspaceOnly: true });
  const { store, gateway } = teamOf(here);
  const lanes = lanesOf("lead", gateway);
  expect([(await store.list(lanes.here)).length, await store.list(lanes.anywhere)]).toEqual([1, []]);
});
