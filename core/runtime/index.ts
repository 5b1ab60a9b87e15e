// What a host imports.
export type { ScopeFacts } from "../services/sessions.ts";
export type { Vocabulary } from "../services/settings/shape.ts";
export * from "./chat.ts";
export * from "./pipeline.ts";
export * from "./runtime.ts";
export * from "./start.ts";
