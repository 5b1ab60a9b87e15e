import type { HostApi } from "../../core/contract/extension.ts";

// The SDK does not export its hook types, so they are read off `api.on`.
declare const on: HostApi["on"];
type ArgumentsOf<Name extends Parameters<HostApi["on"]>[0]> = Parameters<Parameters<typeof on<Name>>[1]>;

export type TurnContext = ArgumentsOf<"before_prompt_build">[1];
export type ToolCallEvent = ArgumentsOf<"before_tool_call">[0];
export type ToolCallContext = ArgumentsOf<"before_tool_call">[1];
export type ResultEvent = Parameters<Parameters<HostApi["registerAgentToolResultMiddleware"]>[0]>[0];
export type HostResult = ResultEvent["result"];
