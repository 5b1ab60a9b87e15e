// Rules that Chela copies from the host, against the host's own functions.
import { resolveAgentWorkspaceDir } from "openclaw/plugin-sdk/health";
import { normalizePluginsConfig, resolveEffectiveEnableState } from "openclaw/plugin-sdk/plugin-config-runtime";
import * as routing from "openclaw/plugin-sdk/routing";
import { resolveConfigPath, resolveStateDir } from "openclaw/plugin-sdk/state-paths";
import { expect, it } from "vitest";
import { hostInternals } from "../../../tests/host-internals.ts";
import { testRuntime } from "../../../tests/support.ts";
import { keyFor, readKey } from "./keys.ts";
import { defaultStateDir, hostConfigPath } from "./paths.ts";
import { enabledPlugins } from "./plugins.ts";
import { hostCapChars } from "./result-cap.ts";
import { howToShow } from "./tool-policy.ts";
import { describeCall } from "./tools.ts";

it.each([
  undefined,
  { defaults: { workspace: "/common" } },
  { entries: { coder: {} } },
  { entries: { main: {}, coder: {} } },
  { entries: { main: { default: true }, coder: {} } },
  { entries: { main: {}, coder: { default: true } }, defaults: { workspace: "~/common" } },
  { entries: { main: { default: true }, coder: { workspace: " own " } } },
  { entries: { main: { default: true }, coder: {} }, ownership: "explicit" },
])("finds each workspace of %j without a gateway", (agents) => {
  const cx = testRuntime([], { hostConfig: () => ({ agents }) });
  for (const id of ["main", "coder"])
    expect(cx.host.agents.workspaceOf(id)).toBe(
      resolveAgentWorkspaceDir({ agents }, id, { ...process.env, OPENCLAW_STATE_DIR: cx.host.stateDir }),
    );
});

it.each([
  {},
  { allow: [] },
  { allow: ["chela-guard"] },
  { allow: ["Chela"] },
  { deny: ["CHELA"] },
  { allow: ["chela-guard"], slots: { contextEngine: "chela" } },
])("knows which plugins the host loads under %j", (lists) => {
  const plugins = { ...lists, entries: { chela: { enabled: true }, "chela-guard": {} } };
  const config = normalizePluginsConfig(plugins);
  const loaded = Object.keys(plugins.entries).filter(
    (id) => resolveEffectiveEnableState({ id, origin: "global", config }).enabled,
  );
  expect(enabledPlugins({ plugins })).toEqual(loaded);
});

it.each([
  "agent:main:main",
  "agent:Coder:telegram:group:-100",
  " agent:main:subagent:1 ",
  "AGENT:main:SUBAGENT:1",
  "agent:main:telegram:direct:subagent:1",
  "agent:main:cron:nightly",
  "agent:main:cron:nightly:run:7",
  "agent:main:telegram:direct:cron:1",
  "agent:main:dashboard:incognito-1",
  "agent:main:subagent:incognito-1",
  "agent:main:internal-session-effects:incognito-1",
  "agent:main:dashboard:incognito-1:thread",
  "agent:main:telegram:incognito-1",
])("reads the session key %j", (key) => {
  const { agentId, incognito, subagent, jobId } = readKey(key);
  expect([agentId, incognito, subagent, jobId !== undefined]).toEqual([
    routing.resolveAgentIdFromSessionKey(key),
    routing.isIncognitoSessionKey(key),
    routing.isSubagentSessionKey(key),
    routing.isCronSessionKey(key),
  ]);
});

it.each([undefined, "home", " Home ", ""])("names the main conversation under mainKey %j", (mainKey) => {
  expect(keyFor({ session: { mainKey } }, "coder")).toBe(
    routing.buildAgentMainSessionKey({ agentId: "coder", mainKey }),
  );
});

it.each([
  { OPENCLAW_HOME: "/nowhere" },
  { OPENCLAW_STATE_DIR: " /nowhere/state " },
  { OPENCLAW_STATE_DIR: "relative" },
  { OPENCLAW_STATE_DIR: "~/state", OPENCLAW_HOME: "/nowhere" },
  { OPENCLAW_STATE_DIR: " ", OPENCLAW_HOME: "/nowhere", OPENCLAW_CONFIG_PATH: "~/other.json" },
])("finds the state directory and the config under %j", (env) => {
  const stateDir = defaultStateDir(env);
  expect([stateDir, hostConfigPath(stateDir, env)]).toEqual([resolveStateDir(env), resolveConfigPath(env)]);
});

it.each([8000, 16_000, 64_000, 100_000, 128_000, 200_000, 1_000_000])(
  "knows how much of a result fits a window of %i",
  async (window) => {
    const { resolveToolResultBudget, toolResultFitsBudget } = await hostInternals("tool-result-limits");
    for (const sample of ["plain", "北京", "한국", "a京"]) {
      const fits = (chars) => toolResultFitsBudget("".padEnd(chars, sample), resolveToolResultBudget(window));
      const cap = hostCapChars(window, sample);
      expect([fits(cap - 1), fits(cap + 4)]).toEqual([true, false]);
    }
  },
);

it.each([
  {},
  { deny: ["graph_memory"] },
  { deny: [" Graph_Memory "] },
  { deny: ["*memory"] },
  { deny: ["graph.memory", "graph"] },
  { allow: [] },
  { allow: ["read"] },
  { allow: ["g*_*y"] },
  { allow: ["*"], deny: ["graph_*"] },
])("knows whether the tool policy %j hides a tool", async (tools) => {
  const { isToolAllowedByPolicyName } = await hostInternals("tool-policy-match");
  expect(howToShow({ tools }, "main", "graph_memory", "chela") === undefined).toBe(
    isToolAllowedByPolicyName("graph_memory", tools),
  );
});

it("finds the files that a patch changes", async () => {
  const { extractApplyPatchTargetPaths } = await hostInternals("apply-patch-paths");
  const input = [
    ...["*** Begin Patch", "*** Add File: /a b.txt", "+new", "*** Update File: /old.ts", "*** Move to: /new.ts"],
    ...["@@", "-x", "+*** Delete File: /text", "*** Delete File: /gone.ts", "*** End Patch"],
  ].join("\r\n");
  expect(describeCall("apply_patch", { input }).paths).toEqual(extractApplyPatchTargetPaths({ input }));
});
