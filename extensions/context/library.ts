export { context } from "./descriptor.ts";
export { type Compaction, Engine } from "./src/engine/engine.ts";
export type { Message } from "./src/history/messages.ts";
export type { Bias, HistoryStep, Session } from "./src/history/session.ts";
export type { Ledger } from "./src/ledger/ledger.ts";
export { assess, type Pressure, type Stage } from "./src/pressure/pressure.ts";
export { type Inspection, inspect, type Suggestion, suggest } from "./src/report/inspect.ts";
export { type ContextSettings, contextSettings } from "./src/settings.ts";
