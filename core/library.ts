export { App, type AppOptions } from "./app.ts";
export { formatMarker, hashesIn, hashOf } from "./archive/marker.ts";
export type { Extension } from "./extension.ts";
export type { Scope } from "./sessions/scope.ts";
export { redactSecrets } from "./text/redact.ts";
export { estimateTokens } from "./text/tokens.ts";
export { wordsOf } from "./text/words.ts";
export { runTool, type Tool, type ToolAnswer } from "./tool.ts";
