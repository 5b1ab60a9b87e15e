import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { extensions } from "../../bundle/extensions.ts";
import { openSqlite } from "../../core/database/driver.ts";
import { unpack, unpackChela } from "../../scripts/rig/chela.ts";
import { freePort, Gateway, merge } from "../../scripts/rig/gateway.ts";
import { call, callHidden, newSession } from "../gateway/shared.ts";

const ids = extensions.map(({ id }) => id);
const out = mkdtempSync(join(tmpdir(), "alone-"));
const tarballs = execFileSync(process.execPath, ["scripts/release/pack-extension.ts", ...ids, "--out", out], {
  encoding: "utf8",
})
  .trim()
  .split("\n");
const entry = (config = {}) => ({ enabled: true, hooks: { allowConversationAccess: true }, config });
const board = { board: { port: await freePort() } };
const entries = Object.fromEntries(ids.map((id) => [`chela-${id}`, entry(id === "board" ? board : {})]));
const gateway = await Gateway.start({
  config: { plugins: { load: { paths: tarballs.map(unpack) }, entries, slots: { contextEngine: "chela-context" } } },
});
afterAll(() => gateway.stop());

/** One turn that needs compress, guard and core, and what the meter made of it. */
async function work() {
  const session = newSession();
  const noisy = 'for i in $(seq 1 2000); do echo "INFO finished job $i"; done';
  const { requests, results } = await gateway.play(session, "Run it.", [
    call("exec", { command: noisy, yieldMs: 60_000 }),
    call("headroom_retrieve", { query: "job 1234" }),
  ]);
  const db = openSqlite(join(gateway.home.stateDir, "chela", "chela.db"), { timeout: 5000 });
  const count = (table, rest = "") =>
    db.prepare(`SELECT count(*) AS n FROM ${table} WHERE session_key = ? ${rest}`).get(session).n;
  await expect.poll(() => count("core_journal", "AND kind = 'guard.call'"), { timeout: 20_000 }).toBe(2);
  expect([count("core_usage"), count("context_sessions")]).toEqual([3, 1]);
  db.close();
  expect(results).toEqual([expect.stringContaining("<<ccr:"), expect.stringContaining("finished job 1234")]);
  const own = requests[0].tools.map(({ name }) => name).filter((name) => /^(?:headroom|codegraph|graph)_/.test(name));
  expect(own.sort()).toEqual(["codegraph_explore", "graph_memory", "headroom_retrieve"]);
  return session;
}

it("runs every extension from its own tarball, with one meter and one retrieval tool among them", async () => {
  const session = await work();
  for (const id of ids)
    expect((await gateway.chat.turn(session, `/chela-${id}`)).text).toContain(`Chela is on: ${id}.`);
});

it("registers nothing twice once the bundle is enabled too", async () => {
  await gateway.halt("SIGKILL");
  const served = {
    command: process.execPath,
    args: [join(unpackChela(), "cli/bin.js"), "mcp"],
    env: { OPENCLAW_STATE_DIR: out },
  };
  const bundle = {
    mcp: { servers: { served } },
    plugins: { load: { paths: [unpackChela()] }, entries: { chela: entry(board) }, slots: { contextEngine: "chela" } },
  };
  writeFileSync(
    gateway.home.configPath,
    JSON.stringify(merge(JSON.parse(readFileSync(gateway.home.configPath, "utf8")), bundle)),
  );
  await gateway.run();
  await work();
});

it("serves its tools to OpenClaw by MCP", async () => {
  const { results } = await gateway.play(newSession(), "Ask the server.", [
    callHidden("served__risk_assess", { tool: "exec", params: { command: "git status" } }),
  ]);
  expect(results[0]).toMatch(/score[\s\S]*allow/);
});
