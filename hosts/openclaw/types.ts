import type { OpenClawConfig, OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";

export type HostApi = OpenClawPluginApi;
export type HostConfig = OpenClawConfig;

/** What the adapter has of the host. */
export interface HostLink {
  /** The id under `plugins.entries`. */
  pluginId: string;
  stateDir: string;
  config(): HostConfig;
  /** Absent outside the host's process. */
  api?: HostApi;
}

// The SDK does not export its hook types, so they are read off `api.on`.
declare const on: HostApi["on"];
type ArgumentsOf<Name extends Parameters<HostApi["on"]>[0]> = Parameters<Parameters<typeof on<Name>>[1]>;

export type TurnContext = ArgumentsOf<"before_prompt_build">[1];
export type ToolCallEvent = ArgumentsOf<"before_tool_call">[0];
export type ToolCallContext = ArgumentsOf<"before_tool_call">[1];
export type ResultEvent = Parameters<Parameters<HostApi["registerAgentToolResultMiddleware"]>[0]>[0];
export type HostResult = ResultEvent["result"];
