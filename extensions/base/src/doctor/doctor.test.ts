import { mkdirSync, writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { openSqlite } from "../../../../core/lib/index.ts";
import { hurryLockWaits, testExtension, testRuntime } from "../../../../tests/support.ts";
import { chela } from "../../../../tests/terminal.ts";
import { board } from "../../../board/descriptor.ts";
import { base } from "../../descriptor.ts";
import { allChecks } from "./checks.ts";
import { verdictOn } from "./verdict.ts";

const extensions = [
  testExtension("checker", { stages: { call() {}, inspect() {} } }),
  testExtension("shrinker", { stages: { rewrite() {} } }),
];
const plugins = { entries: { chela: { hooks: { allowConversationAccess: true } } } };
const appWith = (config) => testRuntime(extensions, { hostConfig: () => ({ plugins, ...config }) });
const limitsOf = async (cx) =>
  (await allChecks(cx))
    .filter(({ state }) => state !== "works")
    .map(({ agentId = "gateway", name, state, detail, fix }) => `${agentId} ${name} ${state}: ${detail} ${fix}`);
const agent = (entry) => ({ agents: { entries: { plain: {}, a: entry } } });

it("finds nothing wrong after setup", async () => {
  expect(await limitsOf(appWith({}))).toEqual([]);
});

it.each([
  [{ plugins: {} }, /gateway host broken: hooks.allowConversationAccess.*chela setup/],
  [{ plugins: { ...plugins, allow: ["other"] } }, /gateway host broken: plugins.allow/],
  [
    agent({ sandbox: { mode: "all" } }),
    /a shrinker partial: the agent cannot see headroom_retrieve.*tools.sandbox.tools.alsoAllow/,
  ],
  [agent({ tools: { deny: ["headroom_*"] } }), /a base partial.*Remove them from agents.entries.a.tools.deny/],
  [agent({ tools: { profile: "minimal" } }), /a base partial.*agents.entries.a.tools.alsoAllow/],
  [
    agent({ model: "openai/x", models: { "openai/x": { agentRuntime: { id: "codex" } } } }),
    /a shrinker inactive: Codex.*agentRuntime/,
  ],
  [agent({ model: "openai/x" }), /a runtime partial: the host may run this model through Codex/],
  [
    agent({ model: { primary: "anthropic/x" }, models: { "anthropic/*": { agentRuntime: { id: "claude-cli" } } } }),
    /a checker partial: CLI back end may run a tool/,
  ],
])("names the limit and its fix for %j", async (config, expected) => {
  const limits = (await limitsOf(appWith(config))).join("\n");
  expect(limits).toMatch(expected);
  expect(limits).not.toContain("plain ");
});

it("names a corrupt database", async () => {
  const cx = appWith({});
  mkdirSync(cx.dataDir);
  writeFileSync(cx.db.path, "not a database, only text".repeat(100));
  expect(await limitsOf(cx)).toEqual([expect.stringMatching(/database broken: .* is corrupt/)]);
});

it("names a locked database", async () => {
  const cx = appWith({});
  await cx.archive.size();
  hurryLockWaits();
  const other = openSqlite(cx.db.path).exec("BEGIN IMMEDIATE");
  expect(await limitsOf(cx)).toEqual([expect.stringMatching(/database broken: .* is locked/)]);
  other.close();
});

it("does not say that Chela works while the gateway is stopped", async () => {
  expect((await chela(testRuntime([base, board]), "doctor")).stdout).toMatch(/gateway: .*stopped/);
  const checks = await allChecks(testRuntime([board], { hostConfig: () => ({ plugins }) }));
  expect(verdictOn(checks, (en) => en)).toMatch(/^Chela is not running/);
});

it("says on the command line that a part is off", async () => {
  const cx = testRuntime([base, board], { settings: { board: { enabled: false } } });
  expect(await chela(cx, "board", "list", "--all")).toMatchObject({ stderr: expect.stringContaining("board is off") });
});
