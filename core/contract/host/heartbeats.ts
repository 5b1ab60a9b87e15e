import type { HostMessage } from "../stages.ts";

/** How heartbeats look in a transcript. */
export interface Heartbeats {
  /** A short reply that starts with this reaches nobody. */
  quietWord: string;
  /** Whether this is what the host stores in place of a heartbeat's prompt. */
  isPoll(message: HostMessage): boolean;
  /** What an assistant's message in a heartbeat tells someone, if anything. */
  alertIn(message: HostMessage): string | undefined;
}
