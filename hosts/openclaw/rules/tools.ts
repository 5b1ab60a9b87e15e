// The one list of the host's tool names.
import { asRecord, asString, RETRIEVE_TOOL } from "../../../core/lib/index.ts";
import type { CallFacts, FileChange, Tool, ToolKind } from "../../../core/sdk.ts";
import type { HostConfig } from "../types.ts";

const SMALL_WINDOW_TOKENS = 32_768;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const KINDS = new Map<string, ToolKind>([
  ["read", "read"],
  ["ls", "list"],
  ["write", "write"],
  ["edit", "write"],
  ["apply_patch", "write"],
  ["exec", "shell"],
  ["bash", "shell"],
  ["process", "process"],
  ["wait", "script"],
  ["web_fetch", "fetch"],
]);

function changesOf(tool: string, params: Record<string, unknown>, path = ""): FileChange[] {
  if (tool === "write") return [{ path, newText: asString(params.content) ?? "" }];
  if (tool === "edit")
    return (Array.isArray(params.edits) ? params.edits.map(asRecord) : [params]).map((edit) => ({
      path,
      oldText: asString(edit.oldText ?? edit.old_string) ?? "",
      newText: asString(edit.newText ?? edit.new_string) ?? "",
    }));
  const [, ...parts] = (asString(params.input) ?? "").split(PATCHED_FILE);
  return parts.flatMap((file, i) => {
    const kept = parts[i + 1]?.match(/^[+ ].*$/gm) ?? [];
    return i % 2 === 0 ? { path: file.trim(), newText: kept.map((line) => line.slice(1)).join("\n") } : [];
  });
}

export function describeCall(tool: string, params: Record<string, unknown>): CallFacts {
  const kind = KINDS.get(tool) ?? "other";
  const path = asString(params.path ?? params.file_path);
  if (kind === "shell")
    return { kind, paths: [], changes: [], command: asString(params.command), workdir: asString(params.workdir) };
  if (kind !== "write") return { kind, paths: path && (kind === "read" || kind === "list") ? [path] : [], changes: [] };
  const changes = changesOf(tool, params, path).filter((change) => change.path);
  return { kind, paths: [...new Set(changes.map((change) => change.path))], changes };
}

/**
 * The same for a call in a transcript, where only its `code` tells a Code Mode script from a shell command. A live call
 * is never judged so: a model could add `code` to a real command.
 */
export function describeRecorded(tool: string, params: Record<string, unknown>): CallFacts {
  return tool === "exec" && "code" in params ? { kind: "script", paths: [], changes: [] } : describeCall(tool, params);
}

/**
 * In a small window tools wait behind the host's tool search, but a marker must always be redeemable. Tools are built
 * before the host names the window, so it comes from the config, where local models state theirs.
 */
export function isDirect(tool: Pick<Tool, "name" | "direct">, config: HostConfig, modelRef = ""): boolean {
  if (!tool.direct || tool.name === RETRIEVE_TOOL) return tool.direct === true;
  const [provider = "", ...rest] = modelRef.split("/");
  const model = config.models?.providers?.[provider]?.models?.find(({ id }) => id === rest.join("/"));
  return (model?.contextTokens ?? model?.contextWindow ?? Infinity) > SMALL_WINDOW_TOKENS;
}
