// The door for commands that look after the installation: its settings files, its database and its Redis.
export { carryOriginals } from "./services/archive/carry.ts";
export { redisChecks } from "./services/redis/checks.ts";
export { describeProblem, type Entry, nameOf } from "./services/settings/entries.ts";
export type { FileState, Resolution } from "./services/settings/resolve.ts";
export type { SettingsScope } from "./services/settings/settings.ts";
export { PROJECT_FILE, tomlSource } from "./services/settings/sources.ts";
