import { existsSync, readFileSync } from "node:fs";
import JSON5 from "json5";
import { codeOf, decodeText, lazy, messageOf, valueAt } from "../../core/lib/index.ts";
import type { Check, HostChange, HostConfigFile } from "../../core/sdk.ts";
import { agentIds, isSandboxed } from "./rules/agents.ts";
import { hostConfigPath } from "./rules/paths.ts";
import { sandboxListPath } from "./rules/tool-policy.ts";
import type { HostApi, HostConfig, HostLink } from "./types.ts";

const mutation = lazy(() => import("openclaw/plugin-sdk/config-mutation"));

/** `openclaw.json` as it is written, for when the host is not there to resolve it. */
export function readHostConfig(stateDir: string): HostConfig {
  const path = hostConfigPath(stateDir);
  try {
    return existsSync(path) ? JSON5.parse(decodeText(readFileSync(path))) : {};
  } catch (cause) {
    throw new Error(`cannot read ${path}: ${messageOf(cause)}`, { cause });
  }
}

async function writerOf({ api, pluginId }: HostLink): Promise<HostApi["runtime"]["config"]["mutateConfigFile"]> {
  try {
    return (api?.runtime.config ?? (await mutation())).mutateConfigFile;
  } catch (cause) {
    if (codeOf(cause) !== "ERR_MODULE_NOT_FOUND") throw cause;
    throw new Error(`only OpenClaw can change its settings, so run this as "openclaw ${pluginId} …"`, { cause });
  }
}

function hostChecks(pluginId: string, { plugins = {} }: HostConfig): Check[] {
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
    failed ? [{ name: "host", state: "broken", detail, fix, zh: `OpenClaw 的设置使 Chela 无法完整运行。${fix}` }] : [],
  );
  return checks.length > 0
    ? checks
    : [{ name: "host", state: "works", detail: "Chela is enabled, and its hooks are allowed" }];
}

function requiredChanges(pluginId: string, config: HostConfig, tools: readonly string[]): HostChange[] {
  const hooks = ["plugins", "entries", pluginId, "hooks"];
  const changes: HostChange[] = [
    {
      path: [...hooks, "allowConversationAccess"],
      value: true,
      reason: "Without this the host drops Chela's turn hooks.",
    },
  ];
  const injection = [...hooks, "allowPromptInjection"];
  if (valueAt(config, injection) === false)
    changes.push({ path: injection, value: true, reason: "Chela learns a turn's tools in the prompt hook." });
  const lists = agentIds(config).flatMap((id) => (isSandboxed(config, id) ? [sandboxListPath(config, id)] : []));
  for (const path of new Map(lists.map((each) => [each.join(), each])).values()) {
    const value = [...new Set([...((valueAt(config, path) as string[] | undefined) ?? []), ...tools])];
    changes.push({ path, value, reason: "A sandbox hides plugin tools that are not named here." });
  }
  return changes;
}

export function configFileOf(link: HostLink): HostConfigFile {
  const { pluginId, stateDir, config } = link;
  return {
    path: hostConfigPath(stateDir),
    current: config,
    written: () => readHostConfig(stateDir),
    async write(mutate) {
      const mutateConfigFile = await writerOf(link);
      await mutateConfigFile({ afterWrite: { mode: "auto" }, mutate: (draft) => mutate(draft) });
    },
    ownPath: ["plugins", "entries", pluginId, "config"],
    owners: () => ({
      setting: "commands.ownerAllowFrom",
      missing: Object.keys(config().channels ?? {}).length > 0 && !config().commands?.ownerAllowFrom?.length,
    }),
    timeZone: () => config().agents?.defaults?.userTimezone,
    checks: () => hostChecks(pluginId, config()),
    changesFor: (tools) => requiredChanges(pluginId, config(), tools),
  };
}
