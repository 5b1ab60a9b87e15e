// The host and some providers cut history too. What they cut leaves no marker, and the ledger goes with it.
import { asRecord, asString, valueAt } from "../../../core/lib/index.ts";
import type { HostChange } from "../../../core/sdk.ts";
import { readHostConfig } from "../config.ts";
import { agentIds, agentValue, runtimeOf } from "../rules/agents.ts";
import type { HostConfig, HostLink } from "../types.ts";

export const PRUNING = ["agents", "defaults", "contextPruning", "mode"];
const SWITCHES = ["anthropicServerCompaction", "responsesServerCompaction", "responsesCompactEndpoint"];
const ON_BY_DEFAULT: Record<string, string[]> = {
  openai: ["responsesServerCompaction", "responsesCompactEndpoint"],
  xai: ["responsesCompactEndpoint"],
};

/** Also without an Anthropic key: the gateway may have one that this command does not see, or get one later. */
export function pruningOff({ stateDir }: HostLink): HostChange {
  const written = readHostConfig(stateDir);
  const isIncluded = PRUNING.some((_, depth) => valueAt(written, [...PRUNING.slice(0, depth), "$include"]));
  const reason = "stops the host from clearing old tool output without a marker, as it does with an Anthropic key";
  return { path: PRUNING, value: "off", reason, unwritten: !isIncluded && valueAt(written, PRUNING) === undefined };
}

function modelsOf(config: HostConfig, agentId: string): string[] {
  const chosen = [["model"], ["subagents", "model"], ["heartbeat", "model"]].flatMap((path) => {
    const model = agentValue(config, agentId, ...path);
    return [model, asRecord(model).primary, asRecord(model).fallbacks].flat().flatMap((each) => asString(each) ?? []);
  });
  return [...chosen, ...Object.keys(asRecord(agentValue(config, agentId, "models")))].filter(
    (ref) => !ref.includes("*"),
  );
}

export function serverCompactionOff(config: HostConfig): HostChange[] {
  const defaults = ["agents", "defaults"];
  const tables = [defaults, ...agentIds(config).map((id) => ["agents", "entries", id])].flatMap((owner) => [
    owner,
    ...Object.keys(asRecord(valueAt(config, [...owner, "models"]))).map((ref) => [...owner, "models", ref]),
  ]);
  const written = tables
    .flatMap((table) => SWITCHES.map((name) => [...table, "params", name]))
    .filter((path) => valueAt(config, path) === true);

  const used = agentIds(config).flatMap((id) =>
    modelsOf(config, id).map((ref) => ({ ref, ...runtimeOf(config, id, ref) })),
  );
  // Any parameter would move a model off Codex, which compacts by itself whatever these say.
  const onCodex = used.filter(({ runner, maybeCodex }) => runner === "codex" || maybeCodex).map(({ ref }) => ref);
  const implied = used
    .filter(({ ref }) => !onCodex.includes(ref))
    .flatMap(({ ref }) =>
      (ON_BY_DEFAULT[ref.split("/")[0] ?? ""] ?? []).map((name) => [...defaults, "models", ref, "params", name]),
    )
    .filter((path) => (valueAt(config, path) ?? valueAt(config, [...defaults, "params", ...path.slice(-1)])) !== false);

  const reason = "stops the provider's own compaction, which would hide the ledger";
  return Array.from(new Map([...written, ...implied].map((path) => [path.join(), path])).values(), (path) => ({
    path,
    value: false,
    reason,
  }));
}
