// One gateway meets each fault in turn. CHELA_KILLS sets how often it is killed, and CHELA_SEED at which moments.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { afterAll, expect, it, onTestFinished, vi } from "vitest";
import { packageRoot } from "../../core/lib/index.ts";
import { writeTree } from "../../extensions/codegraph/src/testing.ts";
import { startWithChela } from "../../scripts/rig/chela.ts";
import { webSession } from "../gateway/shared.ts";
import { tempDir, testRuntime } from "../support.ts";
import { AS_A_USER, Disk, family } from "./faults/causes.ts";
import { Agent, logOf, Receipts, writesOf } from "./faults/work.ts";

const BIN = join(packageRoot(), "cli/bin.js");
const KILLS = Number(process.env.CHELA_KILLS ?? 1);
const seed = Number(process.env.CHELA_SEED ?? 1);

const [disk, agent] = [new Disk(), new Agent()];
const gateway = await startWithChela({
  settings: { board: { port: 0 }, compress: { learn: false } },
  config: { plugins: { slots: { contextEngine: "chela" } }, agents: { defaults: { maxConcurrent: 20 } } },
  env: { CHELA_HOME: disk.dir },
  respond: agent.respond,
});
gateway.home.wrapper = AS_A_USER;
afterAll(async () => {
  await gateway.stop();
  disk.remove();
});

const soon = (check) => vi.waitFor(check, { timeout: 120_000, interval: 50 });
const veteran = webSession();
/** Lets the turns that the last kill cut short go on, and says whether they have ended. */
let resume = () => true;

/** After how many answers to kill, and how many milliseconds later. */
const moments = (numRuns, answers, ms) =>
  fc.sample(fc.noBias(fc.tuple(fc.integer(answers), fc.nat(ms))), { seed, numRuns });

function chela(...args) {
  const [program, ...rest] = [...disk.wrapper, process.execPath, BIN, ...args, "--json"];
  return new Promise((resolve) => execFile(program, rest, { env: gateway.home.env }, (_, out) => resolve(out))).then(
    JSON.parse,
  );
}

async function diagnosis() {
  const { checks } = await chela("doctor");
  return checks.flatMap(({ name, state, detail }) => (state === "broken" ? `${name}: ${detail}` : [])).join("\n");
}

/** Returns how to read the faults that Chela has logged since. */
function watchLog() {
  const start = gateway.home.log().length;
  return () =>
    gateway.home
      .log()
      .slice(start)
      .match(/\bchela \w+: (?!on http).*/g) ?? [];
}

/** Writes are taken, output is cut, and the agent gets it back. */
async function expectHealthy() {
  const { word, hash, stored } = await agent.work(gateway, veteran);
  expect(stored).toEqual([true, true, true]);
  expect((await agent.turn(gateway, veteran, [[["headroom_retrieve", { hash }]]]))[0]).toContain(logOf(word));
}

/** Commands still run and arrive whole, and each write is refused with the cause. */
async function expectDegraded(session, cause) {
  const { word, output, hash, answers } = await agent.work(gateway, session);
  expect(hash).toBeUndefined();
  expect(output).toContain(logOf(word));
  for (const answer of answers) expect(answer).toMatch(cause);
}

it("serves 20 sessions at once", async () => {
  const reported = watchLog();
  await expectHealthy();
  // No session gets its first reply until all of them are waiting for one.
  const all = Promise.withResolvers();
  let waiting = 0;
  gateway.model.respond = (request) => {
    if (++waiting === 20) all.resolve();
    return all.promise.then(() => agent.respond(request));
  };
  const outcomes = await Promise.all(Array.from({ length: 20 }, () => agent.work(gateway, webSession())));
  for (const outcome of outcomes)
    expect(outcome).toMatchObject({ hash: expect.any(String), stored: [true, true, true] });
  await agent.receipts.check(disk.dir);
  expect(reported()).toEqual([]);
});

it("indexes every file although the parser is killed", async () => {
  const caller = (i) => [`use${i}.ts`, `import { price } from "./price";\nexport const use${i} = () => price();\n`];
  const project = writeTree(join(gateway.home.dir, "project"), {
    "price.ts": "export function price() {}\n",
    ...Object.fromEntries(Array.from({ length: 400 }, (_, i) => caller(i))),
  });
  const ask = async () => {
    const [answer] = await agent.turn(gateway, webSession(), [[["codegraph_callers", { symbol: "price", project }]]]);
    return /still being indexed|not complete yet/.test(answer) ? ask() : answer;
  };
  const answer = ask();
  await soon(() => {
    const parser = family(gateway.process.pid).find(({ command }) => command.includes("parser.child"));
    process.kill(parser.pid, "SIGKILL");
  });
  expect(await answer).toContain("400 call");
});

it("answers while the database is locked", async () => {
  const reported = watchLog();
  const { usage } = testRuntime([], { dataDir: disk.dir });
  const [counted, made] = [usage.totals().calls, gateway.model.requests.length];
  const unlock = disk.lock();
  onTestFinished(unlock);
  await expectDegraded(webSession(), /locked/);
  expect(await diagnosis()).toMatch(/^database: .* is locked/);
  unlock();
  await expectHealthy();
  expect(reported()).toEqual([expect.stringContaining("is locked")]);
  // Budgets rest on this count.
  expect(usage.totals().calls - counted).toBe(gateway.model.requests.length - made);
});

it("answers while the disk is full", async () => {
  const reported = watchLog();
  const cause = disk.isMounted ? /\bfull\b/ : /I\/O error|cannot be read or written/;
  const free = disk.fill(gateway.process.pid);
  try {
    await expectDegraded(veteran, cause);
    expect(await diagnosis()).toMatch(cause);
  } finally {
    free();
  }
  await expectHealthy();
  expect(reported()).toEqual([expect.stringMatching(cause)]);
});

it("prints an original from a full disk while no gateway runs", async ({ onTestFinished }) => {
  const own = new Disk();
  onTestFinished(() => own.remove());
  const env = { ...process.env, CHELA_HOME: own.dir, OPENCLAW_STATE_DIR: own.dir };
  const run = (args, input) =>
    execFileSync(process.execPath, ["cli/bin.js", ...args], { env, input, encoding: "utf8" });
  const log = Array.from({ length: 2000 }, (_, i) => `copied block ${i}\n`).join("");
  const [hash] = JSON.parse(run(["compress", "--json"], log)).markers;
  if (own.isMounted) own.fill();
  expect(run(["retrieve", hash])).toBe(log);
});

it("loses nothing that it acknowledged before kill -9", async () => {
  for (const [answers, ms] of await moments(KILLS, { min: 4, max: 8 }, 500)) {
    if (gateway.process.signalCode) await gateway.run();
    await soon(() => expect(resume()).toBe(true));
    const [due, before] = [Promise.withResolvers(), agent.receipts.all.size];
    const keys = [webSession(), webSession()];
    // The host resumes a turn without saying whose it was, so each conversation has had one before.
    for (const key of keys) await agent.turn(gateway, key, []);
    let requests = 0;
    agent.onRequest = () => ++requests === answers && due.resolve();
    const working = Promise.allSettled(keys.map((key) => agent.work(gateway, key, 50)));
    await due.promise.then(() => sleep(ms));
    await gateway.halt("SIGKILL");
    resume = agent.holdUnfinished();
    expect(await working).toMatchObject([{ status: "rejected" }, { status: "rejected" }]);
    expect(agent.receipts.all.size).toBeGreaterThan(before);
    await agent.receipts.check(disk.dir);
  }
  expect(await diagnosis()).toBe("");
});

it("starts on read-only data, and writes again once it may", async () => {
  const reported = watchLog();
  const allow = disk.makeReadOnly();
  try {
    await gateway.run();
    await agent.turn(gateway, veteran, []);
    expect(await diagnosis()).toMatch(/^database: .* is read-only/);
  } finally {
    allow();
  }
  await soon(() => expect(resume()).toBe(true));
  await expectHealthy();
  await agent.receipts.check(disk.dir);
  await soon(async () => expect((await gateway.chat.turn(veteran, "/chela board")).text).toContain("http://"));
  expect(reported()).toEqual([expect.stringContaining("is read-only")]);
});

it("answers while the database is corrupt, and takes up a restored one with every marker", async () => {
  const reported = watchLog();
  await chela("backup");
  const backedUp = new Set(agent.receipts.all.values());
  await agent.work(gateway, veteran);
  disk.corrupt(["guard_rules", "memory_items", "team_records", "context_sessions"]);
  // The guard cannot read its rules, so it lets nothing run unasked.
  const { output, stored } = await agent.work(gateway, webSession());
  expect(output).toMatch(/approval/i);
  expect(stored).toEqual([false, false, false]);
  expect(await diagnosis()).toMatch(/^database: .* is corrupt/);

  await chela("backup", "restore", "--yes");
  const lost = [...agent.receipts.all.values()].filter(
    (receipt) => !backedUp.has(receipt) && receipt.read[0] !== "headroom_retrieve",
  );
  await expectHealthy();
  await agent.receipts.check(disk.dir, (receipt) => !lost.includes(receipt));
  expect(await diagnosis()).toBe("");
  expect(reported()).toEqual([expect.stringContaining("is corrupt")]);
});

it("loses nothing that `chela call` acknowledged before kill -9", async () => {
  const [dataDir, receipts] = [tempDir(), new Receipts()];
  for (const [round, [answers, ms]] of (await moments(5 * KILLS, { min: 1, max: 40 }, 20)).entries()) {
    const calls = Array.from({ length: 200 }, (_, i) => `word${round}x${i}x`).flatMap((word) => [
      ...writesOf(word).map((each) => [...each.write, (text) => receipts.noteWrite(undefined, each, text)]),
      ["ctx_compress", { content: logOf(word) }, (text) => receipts.noteMarker(undefined, word, text)],
    ]);
    const child = spawn(process.execPath, [BIN, "call"], { env: { ...gateway.home.env, CHELA_HOME: dataDir } });
    onTestFinished(() => child.kill("SIGKILL"));
    const exited = once(child, "exit");
    child.stdin
      .on("error", () => {})
      .write(calls.map(([tool, args]) => `${JSON.stringify({ tool, args })}\n`).join(""));
    let heard = 0;
    for await (const line of createInterface(child.stdout)) {
      // The kill may cut the last line short.
      if (line.endsWith("}}")) expect(calls[heard][2](JSON.parse(line).text), line).toBeTruthy();
      if (++heard === answers) setTimeout(() => child.kill("SIGKILL"), ms);
    }
    expect(await exited).toEqual([null, "SIGKILL"]);
  }
  await receipts.check(dataDir);
});
