import { lazy } from "../../core/lib/index.ts";
import type { Host } from "../../core/sdk.ts";
import { configFileOf } from "./config.ts";
import { gatewayOf } from "./gateway.ts";
import { outputOf } from "./output.ts";
import { agentIds, defaultAgentId, ownFilesIn, runtimeOf, workspaceIn } from "./rules/agents.ts";
import { delegationOf } from "./rules/delegation.ts";
import { heartbeats } from "./rules/heartbeats.ts";
import { keysOf } from "./rules/keys.ts";
import { mountsOf } from "./rules/mounts.ts";
import { defaultStateDir } from "./rules/paths.ts";
import { placeOf } from "./rules/place.ts";
import { hostCapChars } from "./rules/result-cap.ts";
import { hostShell } from "./rules/shell.ts";
import { howToShow } from "./rules/tool-policy.ts";
import { describeAsked, describeCall, describeRecorded, isDirect, SHELL_TOOL } from "./rules/tools.ts";
import { slotsOf } from "./slots.ts";
import type { HostLink } from "./types.ts";

const transcripts = lazy(() => import("./transcripts.ts"));

/** The `Host` port on OpenClaw. Without `api` it answers from the config alone. */
export function createHost(given: Partial<HostLink> = {}): Host {
  const link: HostLink = { pluginId: "chela", stateDir: defaultStateDir(), config: () => ({}), ...given };
  const { api, config, stateDir, pluginId } = link;
  const workspaceOf = (agentId: string): string =>
    api?.runtime.agent?.resolveAgentWorkspaceDir(config(), agentId) ?? workspaceIn(config(), stateDir, agentId);
  return {
    stateDir,
    config: configFileOf(link),
    agents: {
      ids: () => agentIds(config()),
      defaultId: () => defaultAgentId(config()),
      workspaceOf,
      ownFiles: () => agentIds(config()).flatMap((agentId) => ownFilesIn(workspaceOf(agentId))),
      runtimeOf: (agentId, model) => runtimeOf(config(), agentId, model),
      howToShow: (agentId, tool) => howToShow(config(), agentId, tool, pluginId),
      mountsOf: (scope) => mountsOf(config(), stateDir, scope),
    },
    delegation: delegationOf(link),
    heartbeats,
    keys: keysOf(config),
    slots: slotsOf(link),
    tools: {
      shell: SHELL_TOOL,
      shellProgram: () => hostShell(),
      describeAsked,
      placeOf: (scope, call) => placeOf(config(), scope, call),
      describe: describeCall,
      describeRecorded,
      resultCapChars: hostCapChars,
      isDirect: (tool, model) => isDirect(tool, config(), model),
    },
    output: outputOf(link),
    gateway: api && gatewayOf(api),
    async transcripts(files) {
      const { hostTranscripts, readJsonLines } = await transcripts();
      return files.length > 0 ? files.values().map((file) => readJsonLines(file)) : hostTranscripts(stateDir);
    },
  };
}
