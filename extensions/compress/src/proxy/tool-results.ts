import { RETRIEVE_TOOL } from "../../../../core/lib/index.ts";
import { isNamed } from "../exempt.ts";
import { isString, type Range, stringAt } from "./json-ranges.ts";

/** One text of one tool result. */
export interface FoundResult {
  range: Range;
  callId: string;
  /** Absent when the call is not in the request, as with `previous_response_id`. */
  call?: { name: string; input?: Range };
  failed: boolean;
  /** What the user last said before it. */
  request?: Range;
}

const field = (range: Range | undefined, name: string): Range | undefined => range?.fields?.get(name);

/** Whether the model can redeem a marker. The Responses API may group tools in namespaces. */
export function offersRetrieve(bytes: Buffer, holder: Range): boolean {
  return (field(holder, "tools")?.items ?? []).some((tool) => {
    const name = stringAt(bytes, field(tool, "name") ?? field(field(tool, "function"), "name"));
    return isNamed(name ?? "", RETRIEVE_TOOL) || offersRetrieve(bytes, tool);
  });
}

/** The tool results of an Anthropic Messages, OpenAI Chat Completions or OpenAI Responses request, in order. */
export function findResults(bytes: Buffer, root: Range): FoundResult[] {
  const text = (range: Range | undefined, name: string): string => stringAt(bytes, field(range, name)) ?? "";
  const calls = new Map<string, FoundResult["call"]>();
  const found: FoundResult[] = [];
  let request: Range | undefined;

  /** Content is a string, or a list of parts of which some are text. */
  function textsOf(content: Range | undefined): Range[] {
    const parts = (content?.items ?? []).filter((part) => /^(?:input_)?text$/.test(text(part, "type")));
    return [content, ...parts.map((part) => field(part, "text"))].filter((range) => isString(bytes, range));
  }

  function addResult(callId: string, content: Range | undefined, failed = false): void {
    for (const range of textsOf(content)) found.push({ range, callId, call: calls.get(callId), failed, request });
  }

  function read(item: Range): void {
    const [type, role] = [text(item, "type"), text(item, "role")];
    const content = field(item, "content");
    if (type === "tool_use") calls.set(text(item, "id"), { name: text(item, "name"), input: field(item, "input") });
    else if (type === "tool_result")
      addResult(text(item, "tool_use_id"), content, bytes[field(item, "is_error")?.start ?? -1] === 116);
    else if (/^(?:function|custom_tool)_call$/.test(type))
      calls.set(text(item, "call_id"), { name: text(item, "name"), input: field(item, "arguments") });
    else if (/^(?:function|custom_tool)_call_output$/.test(type))
      addResult(text(item, "call_id"), field(item, "output"));
    else if (role === "tool") addResult(text(item, "tool_call_id"), content);
    else if (role !== "") {
      for (const call of field(item, "tool_calls")?.items ?? []) {
        const named = field(call, "function") ?? field(call, "custom");
        calls.set(text(call, "id"), { name: text(named, "name"), input: field(named, "arguments") });
      }
      content?.items?.forEach(read);
      if (role === "user") request = textsOf(content).at(-1) ?? request;
    }
  }

  (field(root, "messages") ?? field(root, "input"))?.items?.forEach(read);
  return found;
}
