// `openclaw-chela/core`: what a program needs to run the extensions' logic on Chela's data.
export { estimateTokens, formatMarker, hashesIn, hashOf, redactSecrets, wordsOf } from "../core/lib/index.ts";
export type { Runtime } from "../core/runtime/index.ts";
export { type Cx, defineExtension, defineTool, type Extension, type Scope, type ToolAnswer } from "../core/sdk.ts";
export { openStandalone } from "../hosts/cli/standalone.ts";
