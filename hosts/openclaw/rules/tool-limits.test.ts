import { isToolAllowed } from "openclaw/plugin-sdk/sandbox";
import { expect, it } from "vitest";
import { testRuntime, testScope } from "../../../tests/support.ts";
import { noteTools } from "./tool-limits.ts";
import { permits } from "./tool-policy.ts";
import { HOST_TOOLS } from "./tools.ts";

/** The limits of a turn that the host gave every tool but `lacks`. */
function turnWith(config, lacks = ["wait"], facts = {}) {
  const cx = testRuntime([], { hostConfig: () => config });
  const scope = testScope(cx, undefined, facts);
  noteTools(scope, { fingerprint: String(lacks), allows: (name) => !lacks.includes(name) }, []);
  return { limits: cx.host.delegation.limitsOf(scope) };
}
const ofAgent = (tools) => ({ agents: { entries: { main: { tools } } } });

it("reads a rule as the host does", () => {
  const patterns = [
    "*spawn",
    "s*_*n",
    "*",
    "bash",
    "exec",
    "read",
    "group:sessions",
    "group:runtime",
    "group:openclaw",
  ];
  for (const tool of ["sessions_spawn", "exec", "process"])
    for (const pattern of patterns)
      for (const rule of [
        { allow: [pattern], deny: [] },
        { allow: [], deny: [pattern] },
      ])
        expect([tool, rule, permits(rule, tool)]).toEqual([tool, rule, isToolAllowed(rule, tool)]);
});

it("asks about no tool that the host does not have", () => {
  const own = { allow: ["group:openclaw", "group:fs", "group:runtime", "group:ui", "group:nodes"] };
  expect(HOST_TOOLS.filter((tool) => !isToolAllowed(own, tool))).toEqual([]);
});

it.each([
  { deny: ["*spawn"] },
  { deny: [" Sessions_Spawn"] },
  { deny: ["group:sessions"] },
  { allow: ["read", "chela"] },
])("lets no agent with %j delegate", (tools) => {
  expect([turnWith(ofAgent(tools)).limits, turnWith({ tools }).limits]).toEqual([undefined, undefined]);
});

it("passes on what only the host knows, such as a sender's rule", () => {
  expect(turnWith({}, ["sessions_spawn"]).limits).toBeUndefined();
  const [guest, owner] = [turnWith({}, ["write", "wait"]), turnWith({})];
  expect([guest.limits, owner.limits]).toEqual([
    { allow: [], deny: ["write"] },
    { allow: [], deny: [] },
  ]);
});

it("binds the tools of other plugins by the rules that may name them", () => {
  const groups = { one: { tools: { deny: ["mail_*", "group:fs"] } } };
  const config = { ...ofAgent({ allow: ["group:sessions", "jira__*"] }), channels: { telegram: { groups } } };
  const { limits } = turnWith(config, undefined, { channel: "telegram" });
  const usable = ["jira__search", "github__push", "mail_send", "read"].filter((tool) => isToolAllowed(limits, tool));
  expect([usable, limits.deny]).toEqual([["jira__search", "read"], ["mail_*"]]);
});

it("does not take Code Mode's script runner for the shell", () => {
  const mayRun = (config, lacks) => isToolAllowed(turnWith(config, lacks).limits, "exec");
  expect(mayRun({}, [])).toBe(true);
  expect(mayRun(ofAgent({ allow: ["sessions_spawn"] }), ["process"])).toBe(false);
  expect(mayRun(ofAgent({ profile: "messaging" }), ["process"])).toBe(false);
});
