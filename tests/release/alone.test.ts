// One gateway, which reloads its plugins for each way of putting the extensions together.
import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it, vi } from "vitest";
import { optional } from "../../bundle/extensions.ts";
import { openSqlite } from "../../core/lib/index.ts";
import { unpack, unpackChela } from "../../scripts/rig/chela.ts";
import { Gateway } from "../../scripts/rig/gateway.ts";
import { call, callHidden, webSession } from "../gateway/shared.ts";
import { expectVerdicts } from "./verdict.ts";

const ids = optional.map(({ id }) => id);
const out = mkdtempSync(join(tmpdir(), "alone-"));
const packed = execFileSync(process.execPath, ["scripts/release/pack-extension.ts", ...ids, "--out", out]);
const byId = (each, prefix = "") => Object.fromEntries(ids.map((id) => [prefix + id, each(id)]));
const entry = (enabled, config) => ({ enabled, hooks: { allowConversationAccess: true }, config });
const tableOf = (id) => (id === "board" ? { port: 0 } : {});

/** `bundled` are switched on in the bundle, and `alone` are loaded from their own tarballs. */
function plugins({ bundled = [], alone = [] }) {
  const tables = byId((id) => ({ ...tableOf(id), enabled: bundled.includes(id) }));
  const entries = byId((id) => entry(alone.includes(id), { [id]: tableOf(id) }), "chela-");
  const engine = bundled.includes("context") ? "chela" : alone.includes("context") ? "chela-context" : "legacy";
  return { entries: { ...entries, chela: entry(bundled.length > 0, tables) }, slots: { contextEngine: engine } };
}

const paths = [...String(packed).trim().split("\n").map(unpack), unpackChela()];
const gateway = await Gateway.start({
  models: { small: { contextWindow: 32_000 } },
  config: { plugins: { ...plugins({}), load: { paths } } },
});
afterAll(() => gateway.stop());
writeFileSync(join(gateway.home.workspaceDir, "tide.js"), "export function highTide() {}\n");

function count(table, session, rest = "") {
  const db = openSqlite(join(gateway.home.stateDir, "chela", "chela.db"), { timeout: 5000 });
  const { n } = db.prepare(`SELECT count(*) AS n FROM ${table} WHERE session_key = ? ${rest}`).get(session);
  db.close();
  return n;
}

const noisy = 'for i in $(seq 1 2000); do echo "INFO finished job $i"; done';
/** For each extension, a call and what only that extension answers. */
const PROOFS = {
  guard: [callHidden("risk_assess", { tool: "exec", params: { command: "git status" } }), /allow 0\.20/],
  team: [callHidden("team_agents", {}), /breaker closed/],
  undo: [callHidden("file_changes", {}), /No turn that you may see/],
  compress: [call("exec", { command: noisy, yieldMs: 60_000 }), /<<ccr:/],
  context: [callHidden("context_inspect", {}), /of 200k tokens/],
  codegraph: [call("codegraph_explore", { query: "highTide" }), /function highTide/],
  memory: [
    call("graph_memory", { action: "observe", params: { items: [{ entity: "tide", text: "It turns." }] } }),
    /"success":true/,
  ],
  board: [callHidden("task_update", { steps: ["Sound the bay"] }), /Sound the bay/],
};

/** One turn tries each, and exactly those that are `on` answer. Nothing is registered or recorded twice. */
async function expectOnly(on) {
  const session = webSession();
  const toolCalls = ids.flatMap((id) => PROOFS[id][0].toolCalls);
  const { text, requests, results } = await gateway.play(session, "Try each.", [{ toolCalls }]);
  if (results.some((result) => /still being indexed|not complete yet/.test(result))) return expectOnly(on);
  expect(text).toBe("Done.");
  const answered = ids.filter((id, i) => PROOFS[id][1].test(results[i]));
  expect(answered, results.join("\n").slice(0, 4000)).toEqual(on);
  const names = requests[0].tools.map(({ name }) => name);
  expect(names).toContain("headroom_retrieve");
  expect(names).toEqual([...new Set(names)]);
  await vi.waitFor(() => {
    expect(count("core_usage", session)).toBe(2);
    expect(count("core_journal", session, "AND kind = 'guard.call' AND subject = 'exec'")).toBe(+on.includes("guard"));
  }, 20_000);
  expect(gateway.home.log().match(/\[plugins\] chela (?!board: on)\w+: .*/g)).toBeNull();
  return session;
}

async function firstRequests() {
  const small = webSession();
  await gateway.chat.call("sessions.patch", { key: small, model: "rig/small" });
  const first = async (session) => (await gateway.play(session, "Hello.")).requests[0];
  return [await first(webSession()), await first(small)];
}

it("is compared with a stock host that shows the verdict of a long run", () => expectVerdicts(gateway, "main"));

it("adds at most 1,200 tokens to a request, and 600 in a small window", async () => {
  const stock = await firstRequests();
  await gateway.reconfigure({ plugins: plugins({ bundled: ids }) });
  const [large, small] = await firstRequests();
  expect(large.tokens - stock[0].tokens).toBeLessThanOrEqual(1200);
  expect(small.tokens - stock[1].tokens).toBeLessThanOrEqual(600);
  const own = ({ tools }) =>
    tools.map(({ name }) => name).filter((name) => /^(?:headroom|codegraph|graph)_/.test(name));
  expect(own(large).sort()).toEqual(["codegraph_explore", "graph_memory", "headroom_retrieve"]);
  expect(own(small)).toEqual(["headroom_retrieve"]);
  expect(small.messages[0].text).toContain("graph_memory");
});

it("fits a long output to a small window, so that the host cuts nothing", async () => {
  const small = webSession();
  await gateway.chat.call("sessions.patch", { key: small, model: "rig/small" });
  writeFileSync(join(gateway.home.workspaceDir, "tale.txt"), "The tide comes in, and goes out again. ".repeat(1000));
  const { results } = await gateway.play(small, "Show it.", [call("exec", { command: "cat tale.txt" })]);
  expect(results[0]).toContain("<<ccr:");
  expect(results[0]).not.toContain("truncated");
});

// Each is off once here beside others that are on, and below each runs with all others off.
it.each([0, 1].map((half) => [ids.filter((_, i) => i % 2 === half)]))(
  "works with only %j switched on",
  async (bundled) => {
    await gateway.reconfigure({ plugins: plugins({ bundled }) });
    await expectOnly(bundled);
  },
);

// Guard comes last, so that it is already serving core when the others join it below.
it.each(ids.toReversed())("works with only %s, from its own tarball", async (id) => {
  await gateway.reconfigure({ plugins: plugins({ alone: [id] }) });
  const session = await expectOnly([id]);
  expect((await gateway.chat.turn(session, `/chela-${id} details`)).text).toContain(`Chela is on: ${id}.`);
});

it("serves its tools to OpenClaw by MCP", async () => {
  const args = [join(unpackChela(), "cli/bin.js"), "mcp"];
  await gateway.reconfigure({
    mcp: { servers: { served: { command: process.execPath, args, env: { OPENCLAW_STATE_DIR: out } } } },
  });
  const { results } = await gateway.play(webSession(), "Ask the server.", [
    callHidden("served__risk_assess", { tool: "exec", params: { command: "git status" } }),
  ]);
  expect(results[0]).toMatch(/allow 0\.20/);
});

it("runs all of the tarballs together, with one meter and one retrieval tool among them", async () => {
  await gateway.reconfigure({ plugins: plugins({ alone: ids }), mcp: { servers: { served: { enabled: false } } } });
  await expectOnly(ids);
});

it("registers nothing twice once the bundle is enabled too", async () => {
  await gateway.reconfigure({ plugins: plugins({ bundled: ids, alone: ids }) });
  await expectOnly(ids);
});
