import type { App } from "../../../../core/runtime/runtime.ts";
import { generalSettings } from "../../../../core/services/settings/core-tables.ts";
import { messageOf } from "../../../../core/lib/errors.ts";
import type { Check, HostConfig } from "../../../../core/contract/extension.ts";
import { describeProblem } from "../../../../core/services/settings/entries.ts";
import type { SettingsScope } from "../../../../core/services/settings/settings.ts";
import { agentChecks } from "./agent-checks.ts";
import { agentIds } from "../../../../hosts/openclaw/rules/agents.ts";
import { dataChecks } from "./data-checks.ts";

/** The host's settings that switch Chela off, wholly or in part, with at most a line in its log. */
export function hostChecks({ pluginId }: App, { plugins = {} }: HostConfig): Check[] {
  const entry = plugins.entries?.[pluginId];
  const setup = `Run "openclaw ${pluginId} setup".`;
  const isBarred = plugins.deny?.includes(pluginId) || (plugins.allow?.length && !plugins.allow.includes(pluginId));
  const failures: [unknown, string, string][] = [
    [plugins.enabled === false, "the host loads no plugins", "Set plugins.enabled to true."],
    [entry?.enabled === false, "Chela is switched off in the host", `Run "openclaw plugins enable ${pluginId}".`],
    [
      isBarred,
      "plugins.allow or plugins.deny keeps Chela from loading",
      `Add "${pluginId}" to plugins.allow, and remove it from plugins.deny.`,
    ],
    [
      entry?.hooks?.allowConversationAccess !== true,
      "hooks.allowConversationAccess is not set, so the host drops Chela's turn hooks",
      setup,
    ],
    [
      entry?.hooks?.allowPromptInjection === false,
      "hooks.allowPromptInjection is false, so Chela never learns a turn's tools and cuts nothing",
      setup,
    ],
  ];
  const checks = failures.flatMap(([failed, detail, fix]): Check[] =>
    failed ? [{ name: "host", state: "broken", detail, fix }] : [],
  );
  return checks.length > 0
    ? checks
    : [{ name: "host", state: "works", detail: "Chela is enabled, and its hooks are allowed" }];
}

function workspaceScope(app: App, agentId: string): SettingsScope {
  const workspace = app.workspaceOf(agentId);
  return { agentId, workspace, project: workspace };
}

function settingsChecks(app: App, config: HostConfig): Check[] {
  const problems = agentIds(config).flatMap((agentId) => app.settings.explain(workspaceScope(app, agentId)).problems);
  const fix = "Mend the file. Until then its last good settings stay in force.";
  const checks = [...new Set(problems.map(describeProblem))].map(
    (detail): Check => ({ name: "settings", state: "broken", detail, fix }),
  );
  const off = app.installed.filter((extension) => !app.extensions.includes(extension));
  return [
    ...(checks.length > 0 ? checks : [{ name: "settings", state: "works" as const, detail: "no mistakes found" }]),
    ...off.map(
      ({ id }): Check => ({
        name: id,
        state: "inactive",
        detail: "switched off",
        fix: `Set ${id}.enabled to true, and restart the gateway.`,
      }),
    ),
  ];
}

export async function coreChecks(app: App, config: HostConfig): Promise<Check[]> {
  const modelOf = (agentId: string): string | undefined =>
    app.settings.get(generalSettings, workspaceScope(app, agentId)).model;
  return [
    ...hostChecks(app, config),
    ...settingsChecks(app, config),
    ...(await dataChecks(app)),
    ...agentIds(config).flatMap((agentId) => agentChecks(app, config, agentId, modelOf(agentId))),
  ];
}

/** Every extension's checks. Where an extension reports a limit for an agent, the general "works" gives way. */
export async function allChecks(app: App): Promise<Check[]> {
  const checks: Check[] = [];
  for (const extension of app.extensions) {
    try {
      checks.push(...((await extension.doctor?.(app, app.hostConfig())) ?? []));
    } catch (error) {
      checks.push({ name: extension.id, state: "broken", detail: `its checks could not run: ${messageOf(error)}` });
    }
  }
  const isLimited = ({ name, agentId }: Check): boolean =>
    checks.some((other) => other.state !== "works" && other.name === name && (other.agentId ?? agentId) === agentId);
  return checks.filter(
    (check) => check.state !== "works" || !check.agentId || check.name === "runtime" || !isLimited(check),
  );
}
