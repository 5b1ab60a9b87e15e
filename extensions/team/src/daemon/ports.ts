import type { Waiter } from "../../../../core/sdk.ts";
import type { Sample } from "../agents/health.ts";
import type { AttemptOutcome } from "../tasks/attempts.ts";
import type { Claim, Task } from "../tasks/records.ts";

export type ClaimedTask = Task & { claim: Claim };

/** What a scheduler needs of the place where it runs. */
export interface Runner {
  /** It takes tasks for these agents only. */
  agents(): string[];
  /** Settles once the run has stopped, also after an abort. */
  run(task: ClaimedTask, signal: AbortSignal): Promise<AttemptOutcome>;
  /** Hands a run the messages from `told` on, and says whether it took them. Without this, the task runs again with them. */
  steer?(task: ClaimedTask, messages: readonly string[], told: number): Promise<boolean>;
  ping(agentId: string, timeoutMs: number): Promise<Omit<Sample, "at">>;
  /** The agent's recent model calls, in any session. */
  traffic(agentId: string): Sample[];
  wake(sessionKey: string, notices: string[], waiter?: Waiter): void;
  /** Looks after the tasks that hold a worktree, and ends those that are `merging`. One call runs at a time. */
  tend(holders: Task[]): Promise<boolean>;
  /** Calls back after `ms`. Returns how to call that off. */
  after(ms: number, callback: () => void): () => void;
  fault(error: unknown): void;
}

/** What holds an attempt while it runs, and frees it when its gateway dies. */
export interface Carrier {
  /** How often a busy scheduler must look for what other processes changed. `Infinity` when it is woken. */
  pollMs: number;
  /** Resolves once `attempt` has begun, and holds it until it settles. `attempt` never rejects. */
  carry(token: string, attempt: (leaseUntil?: number) => Promise<void>): Promise<void>;
  /** Once a heartbeat. */
  beat(): Promise<void>;
}
