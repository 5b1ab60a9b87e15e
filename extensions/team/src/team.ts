import type { SessionKeys } from "../../../core/sdk.ts";
import type { TeamSettings } from "./settings.ts";
import type { Store } from "./storage/store.ts";

export interface TeamEvent {
  /** Journalled as `team.KIND`. */
  kind: string;
  subject: string;
  action: string;
  /** The conversation that it belongs to. */
  sessionKey?: string;
  data?: Record<string, unknown>;
}

/** What the team's logic runs on, with or without a host. */
export interface Team {
  store: Store;
  /** Names this gateway, and stays the same across its restarts. */
  gateway: string;
  keys: Pick<SessionKeys, "read" | "ofSubagent">;
  now(): number;
  newId(): string;
  /** For one agent, or for the whole gateway. */
  settings(agentId?: string): TeamSettings;
  record(event: TeamEvent): void;
}
