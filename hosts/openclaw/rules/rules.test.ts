// Rules that Chela copies from the host, against the host's own functions.
import { resolveAgentWorkspaceDir } from "openclaw/plugin-sdk/health";
import { normalizePluginsConfig, resolveEffectiveEnableState } from "openclaw/plugin-sdk/plugin-config-runtime";
import { expect, it } from "vitest";
import { testApp } from "../../../tests/support.ts";
import { enabledPlugins } from "../plugin.ts";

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
  const app = testApp([], { hostConfig: () => ({ agents }) });
  for (const id of ["main", "coder"])
    expect(app.workspaceOf(id)).toBe(
      resolveAgentWorkspaceDir({ agents }, id, { ...process.env, OPENCLAW_STATE_DIR: app.stateDir }),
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
