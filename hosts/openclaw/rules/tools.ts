// The one list of the host's tool names.
import { asRecord, asString, RETRIEVE_TOOL } from "../../../core/lib/index.ts";
import type { CallFacts, DescribedCall, FileChange, Tool, ToolKind } from "../../../core/sdk.ts";
import type { HostConfig } from "../types.ts";

const SMALL_WINDOW_TOKENS = 32_768;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
export const SHELL_TOOL = "exec";
export const SPAWN_TOOL = "sessions_spawn";

/** The host says whether a turn has a tool, but cannot list them. */
export const HOST_TOOLS = `ls read write edit apply_patch exec process code_execution secrets web_search web_fetch
  x_search memory_search memory_get sessions sessions_list sessions_history sessions_search conversations_list
  conversations_send conversations_turn sessions_send sessions_spawn github_identity_status github_publish agents_wait
  sessions_yield subagents session_status suggest_task dismiss_task browser screen theme dashboard terminal portal canvas
  show_widget message heartbeat_respond automations gateway plugins openclaw nodes computer mobile_ui agents_list
  get_goal create_goal update_goal progress_card ask_user skill_workshop view_image image_generate music_generate
  video_generate tts pdf`.split(/\s+/);

const LOOKUPS = "grep find glob image pdf web_search x_search agents_list sessions_yield ask_user";
const WRITES: Record<string, CallFacts["writes"]> = { write: "whole", edit: "parts", apply_patch: "patch" };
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
  ...LOOKUPS.split(" ").map((tool) => [tool, "lookup"] as const),
  ["tool_search", "catalog"],
  ["tool_describe", "catalog"],
  ["gateway", "settings"],
  ["plugins", "settings"],
  ["openclaw", "settings"],
]);

function kindOf(tool: string, params: Record<string, unknown>): ToolKind {
  const kind = KINDS.get(tool);
  if (kind) return kind;
  if (/^(?:progress_card|update_plan|todo_?write)$/i.test(tool)) return "plan";
  if (!/^(?:sessions_\w+|subagents)$/.test(tool)) return "other";
  return /^sessions_(?:send|broadcast)/.test(tool) || params.runtime === "acp" ? "handoff" : "agents";
}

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
  const kind = kindOf(tool, params);
  const path = asString(params.path ?? params.file_path);
  if (tool === "sessions_yield") return { kind, paths: [], changes: [], waits: true };
  if (kind === "shell")
    return { kind, paths: [], changes: [], command: asString(params.command), workdir: asString(params.workdir) };
  if (kind !== "write") return { kind, paths: path && (kind === "read" || kind === "list") ? [path] : [], changes: [] };
  const changes = changesOf(tool, params, path).filter((change) => change.path);
  return { kind, paths: [...new Set(changes.map((change) => change.path))], changes, writes: WRITES[tool] };
}

export function describeAsked(tool: string, params: Record<string, unknown>): DescribedCall {
  if (tool === "tool_call" && typeof params.id === "string" && params.id !== tool)
    return describeAsked(params.id, asRecord(params.args));
  const isScript =
    tool === "exec" && typeof params.code === "string" && (params.command ?? params.code) === params.code;
  return { ...describeCall(tool, params), tool, params, isScript };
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
