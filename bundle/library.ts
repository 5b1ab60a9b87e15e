export { App, type AppOptions } from "../core/runtime/runtime.ts";
export { formatMarker, hashesIn, hashOf } from "../core/lib/marker.ts";
export type { Extension } from "../core/contract/extension.ts";
export type { Scope } from "../core/contract/scope.ts";
export { redactSecrets } from "../core/lib/text/redact.ts";
export { estimateTokens } from "../core/lib/text/tokens.ts";
export { wordsOf } from "../core/lib/text/words.ts";
export { runTool, type Tool, type ToolAnswer } from "../core/contract/tool.ts";
