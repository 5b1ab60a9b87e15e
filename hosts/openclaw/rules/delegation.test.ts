// Who may start whom, and where a command runs, against the host's own functions.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as routing from "openclaw/plugin-sdk/routing";
import { expect, it } from "vitest";
import { hostInternals } from "../../../tests/host-internals.ts";
import { tempDir } from "../../../tests/support.ts";
import { createHost } from "../host.ts";

const hostWith = (config) => createHost({ stateDir: "/nowhere", config: () => config });

it.each([[undefined], [[]], [["*"]], [[" Coder "]], [["db"]]])(
  "lets an agent with %j start whom the host would",
  async (allowAgents) => {
    const { resolveSubagentTargetPolicy } = await hostInternals("subagent-spawn-ownership");
    const { delegation } = hostWith({ agents: { entries: { main: { subagents: { allowAgents } }, coder: {} } } });
    for (const targetAgentId of ["main", "coder"]) {
      const asked = { requesterAgentId: "main", targetAgentId, allowAgents, configuredAgentIds: ["main", "coder"] };
      expect(!delegation.refusal({ agentId: "main" }, targetAgentId)).toBe(resolveSubagentTargetPolicy(asked).ok);
    }
  },
);

it.each([undefined, { coder: {} }, { main: {}, coder: { default: true } }])(
  "finds the default agent of %j",
  async (entries) => {
    const { resolveDefaultAgentId } = await hostInternals("agent-scope-config");
    const config = entries ? { agents: { entries } } : {};
    expect(hostWith(config).agents.defaultId()).toBe(resolveDefaultAgentId(config));
  },
);

it.each([
  {},
  { defaults: { skills: ["other"] } },
  { defaults: { skills: ["other"] }, entries: { main: { skills: ["pdf"] } } },
  { entries: { main: { skills: [] } } },
])("finds a skill under %j only when the agent has it", async (agents) => {
  const { resolveEffectiveAgentSkillFilter } = await hostInternals("agent-filter");
  const workspace = tempDir();
  mkdirSync(join(workspace, "skills/pdf"), { recursive: true });
  writeFileSync(join(workspace, "skills/pdf/SKILL.md"), "# PDF");
  const found = hostWith({ agents }).delegation.skillOf({ agentId: "main", workspace }, "pdf", workspace);
  expect(found !== undefined).toBe(resolveEffectiveAgentSkillFilter({ agents }, "main")?.includes("pdf") ?? true);
});

it.each([
  [undefined, {}, false],
  [undefined, {}, true],
  [undefined, { host: "node" }, false],
  [undefined, { elevated: true }, true],
  ["node", { host: "auto" }, true],
  ["node", { elevated: true }, false],
  ["gateway", {}, true],
])("places a command under host %s with %j, sandboxed: %s", async (host, params, sandboxed) => {
  const { resolveExecTarget } = await hostInternals("bash-tools.exec-runtime");
  const { tools } = hostWith({ tools: { exec: { host } } });
  const asked = { configuredTarget: host, requestedTarget: params.host, elevatedRequested: params.elevated };
  expect(tools.placeOf({ agentId: "main", sandboxed }, tools.describeAsked("exec", params)).on).toBe(
    resolveExecTarget({ ...asked, sandboxAvailable: sandboxed }).effectiveHost,
  );
});

it("makes and knows the keys of subagents and threads", () => {
  const { keys } = hostWith({});
  const key = keys.ofSubagent("coder", "one");
  expect([routing.isSubagentSessionKey(key), routing.parseAgentSessionKey(key).agentId]).toEqual([true, "coder"]);
  expect([key, keys.of("coder")].map(keys.subagentName)).toEqual(["one", undefined]);
  const { sessionKey } = routing.resolveThreadSessionKeys({ baseSessionKey: keys.of("main"), threadId: "7" });
  expect([sessionKey, key].map(keys.isThread)).toEqual([true, false]);
  for (const text of [key, "my-board"]) expect(keys.isKey(text)).toBe(routing.parseAgentSessionKey(text) !== null);
});
