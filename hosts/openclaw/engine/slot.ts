// The host's settings that decide whether, and how fully, Chela is its context engine.
import { asRecord, isRecord, valueAt } from "../../../core/lib/index.ts";
import type { Check, HostChange } from "../../../core/sdk.ts";
import { probePrivateModules } from "../private-modules.ts";
import { agentIds, runtimeOf } from "../rules/agents.ts";
import { isLocalProvider } from "../rules/prices.ts";
import type { HostConfig, HostLink } from "../types.ts";
import { PRUNING, pruningOff, serverCompactionOff } from "./other-cutters.ts";
import { PRECHECK } from "./turn-cut.ts";

const SLOT = ["plugins", "slots", "contextEngine"];
const FLUSH = ["agents", "defaults", "compaction", "memoryFlush", "enabled"];
const INTERNAL_HOOKS = ["hooks", "internal", "enabled"];
/** The host's mid-turn check counts the system prompt and the newest results at twice their size, which a smaller window cannot afford. */
const PRECHECK_WINDOW_TOKENS = 48_000;

export const holdsSlot = ({ config, pluginId }: HostLink): boolean => valueAt(config(), SLOT) === pluginId;

function rivalOf({ config, pluginId }: HostLink): string | undefined {
  const holder = config().plugins?.slots?.contextEngine;
  return holder && holder !== "legacy" && holder !== pluginId ? holder : undefined;
}

/** By the windows that the config states. Those of the host's own catalogue are large, and a local server's may not be. */
function hasSmallWindow(config: HostConfig): boolean {
  const models = Object.values(config.models?.providers ?? {}).flatMap((provider) => provider.models ?? []);
  const isStated = (ref: string): boolean => models.some(({ id }) => ref.endsWith(`/${id}`));
  const used = agentIds(config).flatMap((id) => runtimeOf(config, id).model ?? []);
  return (
    models.some((model) => (model.contextTokens ?? model.contextWindow ?? Infinity) < PRECHECK_WINDOW_TOKENS) ||
    used.some((ref) => isLocalProvider(ref.split("/")[0] ?? "") && !isStated(ref))
  );
}

export function claimSlot(link: HostLink, replace: boolean, say: (line: string) => void): HostChange[] {
  const rival = rivalOf(link);
  if (rival && !replace) {
    say(`The context engine "${rival}" stays in place. To use Chela's instead, pass --replace-context-engine.`);
    return [];
  }
  const changes: HostChange[] = [{ path: SLOT, value: link.pluginId, reason: "makes Chela the context engine" }];
  if (valueAt(link.config(), FLUSH) === undefined) {
    const reason = "spares a model call before each compaction, since what leaves the view is archived";
    changes.push({ path: FLUSH, value: false, reason });
  }
  if (valueAt(link.config(), PRECHECK) === undefined && !hasSmallWindow(link.config()))
    changes.push({ path: PRECHECK, value: true, reason: "lets Chela shorten a long turn while it runs" });
  return [...changes, pruningOff(link), ...serverCompactionOff(link.config())];
}

/** Each value under a key with such a name, and its path. */
function valuesNamed(value: unknown, name: RegExp, path = ""): [string, unknown][] {
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([key, child]): [string, unknown][] =>
    name.test(key) ? [[path + key, child]] : valuesNamed(child, name, `${path}${key}.`),
  );
}

export async function slotChecks(link: HostLink): Promise<Check[]> {
  const [config, { pluginId }] = [link.config(), link];
  const name = "context engine";
  const setupCommand = `openclaw ${pluginId} setup`;
  const rival = rivalOf(link);
  if (!holdsSlot(link)) {
    const detail = rival ? `The slot belongs to "${rival}".` : "The slot is not set, so the host's own engine runs.";
    return [
      { name, state: "inactive", detail, fix: rival ? `${setupCommand} --replace-context-engine` : setupCommand },
    ];
  }
  const checks: Check[] = [];
  const partial = (topic: string, detail: string, fix?: string): number =>
    checks.push({ name: `${name}: ${topic}`, state: "partial", detail, fix });
  if (valueAt(config, ["plugins", "entries", pluginId, "hooks", "allowConversationAccess"]) !== true)
    partial(
      "hooks",
      "Without conversation access it cannot see the agent's tools, so it neither snips nor leaves markers.",
      setupCommand,
    );
  if (valueAt(config, FLUSH) !== false)
    partial(
      "memory flush",
      "The host still makes a model call when a session nears its window.",
      `openclaw config set ${FLUSH.join(".")} false`,
    );
  if (valueAt(config, PRECHECK) === true && hasSmallWindow(config))
    partial(
      "mid-turn check",
      "The host's mid-turn check overestimates, and compacts a small window far too early.",
      `openclaw config set ${PRECHECK.join(".")} false`,
    );
  if (valueAt(config, PRECHECK) !== true && !hasSmallWindow(config))
    partial(
      "long turns",
      "Without the host's mid-turn check, one long turn grows until the provider refuses it.",
      `openclaw config set ${PRECHECK.join(".")} true`,
    );
  if (valueAt(config, INTERNAL_HOOKS) === false)
    partial(
      "heartbeats",
      "Without the host's internal hooks it cannot see queued events, so a heartbeat with nothing to look at still runs.",
      `openclaw config unset ${INTERNAL_HOOKS.join(".")}`,
    );
  if (valueAt(config, PRUNING) === "cache-ttl")
    partial("host pruning", "The host also clears old tool output, without archiving it.", setupCommand);
  if (serverCompactionOff(config).length > 0)
    partial("server compaction", "A provider also compacts the history, which hides the ledger.", setupCommand);
  for (const [key, value] of valuesNamed({ agents: config.agents, models: config.models }, /^agentRuntime$/)) {
    const runtime = String(asRecord(value).id);
    if (runtime === "codex")
      partial("Codex", `Under ${key}, Codex keeps its own thread and is sent the context once per compaction.`);
    else if (/cli$/.test(runtime)) partial("CLI back end", `Under ${key}, ${runtime} manages its own history.`);
  }
  // Only the host's own process can tell which modules that host has.
  if (link.api) checks.push(...(await probePrivateModules()));
  return [{ name, state: "works", detail: "It holds the slot." }, ...checks];
}
