import { RETRIEVE_TOOL } from "../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../core/sdk.ts";
import { compressSettings, isSkipped } from "./settings.ts";

/** Files that may be edited next, and the host's descriptions of its tools. */
const NEVER =
  /^(?:read|view|edit|multiedit|write|apply_patch|str_replace\w*|memory_get|memory_search|tool_?search|tool_describe)$/i;
/** The same from an MCP server. */
const READS_FILE = /(?:^|_)(?:read_(?:text_|multiple_)?files?|get_file_contents?)$/;

/** Whether a tool is this one, under any prefix that an MCP client gives it. */
export function isNamed(tool: string, name: string): boolean {
  return tool.endsWith(name) && !/[a-z\d]$/i.test(tool.slice(0, -name.length));
}

/** Results of these tools are never changed: reads, retrievals, Chela's own, and those that the owner names. */
export function isExemptTool(cx: Cx<"toolNames">, scope: Scope, tool: string): boolean {
  const isOwn = [RETRIEVE_TOOL, ...cx.toolNames()].some((name) => isNamed(tool, name));
  return (
    isOwn ||
    NEVER.test(tool) ||
    READS_FILE.test(tool) ||
    isSkipped(cx.settings.get(compressSettings, scope).skipTools, tool)
  );
}
