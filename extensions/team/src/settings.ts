import { type TInteger, type TNumber, type TOptional, Type } from "@sinclair/typebox";
import { defineSettings, enabled, type SettingsOf } from "../../../core/sdk.ts";

/** Timers overflow at 24 days. */
export const MAX_SECONDS = 7 * 86_400;

const seconds = (value: number, description: string, more = {}): TNumber =>
  Type.Number({ default: value, exclusiveMinimum: 0, maximum: MAX_SECONDS, description, ...more });
const count = (value: number, description: string, more = {}): TInteger =>
  Type.Integer({ default: value, minimum: 1, description, ...more });
const share = (value: number, description: string): TNumber =>
  Type.Number({ default: value, minimum: 0, maximum: 1, description });
const quota = (description: string): TOptional<TNumber> => Type.Optional(Type.Number({ minimum: 1, description }));
const wide = { gatewayWide: true };

export const teamSettings = defineSettings("team", {
  enabled,
  slots: count(4, "Tasks that one gateway runs at once.", wide),
  timeout: seconds(14_400, "The most that an attempt may take, unless its task says otherwise."),
  stallSeconds: seconds(
    300,
    "An attempt with no call or answer for this long is ended, unless its task has a timeout.",
  ),
  retries: count(2, "Further attempts before the fallback agent takes over.", { minimum: 0, maximum: 10 }),
  backoffSeconds: seconds(2, "The pause before the first retry. It doubles with each one."),
  fallbackAgent: Type.Optional(Type.String({ description: "Takes over this agent's tasks that name no fallback." })),
  ageingSeconds: seconds(
    300,
    "A waiting task gains one priority level in this time, but never becomes critical.",
    wide,
  ),
  maxWaitSeconds: seconds(
    86_400,
    "A task fails when no agent could take it, or nobody answered it, for this long.",
    wide,
  ),
  cacheSeconds: seconds(3600, "How long the result of a cacheable task is reused.", wide),
  notifyMain: Type.Boolean({
    default: true,
    description: "Also tell the main agent when work fails for good.",
    ...wide,
  }),
  maxHops: count(5, "How often work or messages may be passed on within one chain.", { tighter: "lower" }),
  maxConcurrent: quota("Tasks that this agent runs at once, over all gateways."),
  timeBudget: quota("Seconds that this agent's tasks may run in a day (UTC)."),
  memoryLimit: quota("Megabytes for each process that this agent's tasks start. Linux only."),
  maxSessions: count(8, "Sessions that one gateway keeps for this agent's tasks."),
  heartbeatSeconds: seconds(
    30,
    "How often a gateway shows that it lives. A dead one's tasks go on after a few beats.",
    wide,
  ),
  staleSeconds: seconds(3600, "A session with no sign of life for this long is stale.", wide),
  healthSeconds: seconds(300, "How often an agent's health is judged."),
  pingSeconds: seconds(30, "How long a health ping may take."),
  healthyRate: share(0.9, "An agent is healthy above this share of successes."),
  unhealthyRate: share(0.5, "An agent is unhealthy, and skipped, below this share of successes."),
  healthyFirstByteSeconds: seconds(2, "An agent whose first byte takes this long is degraded."),
  breakerFailures: count(3, "Failures in a row that open an agent's breaker."),
  breakerSeconds: seconds(600, "How long a breaker stays open before one trial."),
  protocols: Type.Optional(
    Type.Record(
      Type.String(),
      Type.Object({ request: Type.Optional(Type.String()), response: Type.Optional(Type.String()) }),
      {
        description:
          "By action: JSON Schemas, as JSON text, for this agent's `request` parameters and `response` data.",
      },
    ),
  ),
  stateSeconds: seconds(3600, "How long a shared value lives, unless its writer says otherwise."),
  stateMaxBytes: count(65_536, "The largest shared value, as JSON.", { tighter: "lower" }),
  maxWorktrees: count(6, "Worktrees that one gateway keeps at once.", wide),
  autoMerge: Type.Boolean({
    default: false,
    tighter: [true, false],
    description: "Merge a finished worktree into the branch that it started from.",
  }),
  checkCommand: Type.Optional(Type.String({ description: "Must pass in a rebased worktree before it is merged." })),
  checkSeconds: seconds(600, "How long `checkCommand` may take."),
  keepDays: count(14, "How long ended tasks, sessions and messages are kept.", wide),
});

export type TeamSettings = SettingsOf<typeof teamSettings>;
