// The host checks before each call of a turn whether to compact. It goes by the size on the last answer, which is
// set here for that check alone: nothing false is stored, or still there when anything else reads it.
import { asRecord, valueAt } from "../../../core/lib/index.ts";
import { type Cx, type HostMessage, sharedMap } from "../../../core/sdk.ts";

export const PRECHECK = ["agents", "defaults", "compaction", "midTurnPrecheck", "enabled"];

/** By conversation: the very `usage` object that the running attempt holds. */
const lastUsage = sharedMap<Record<string, unknown>>("host.lastUsage", 500);

export function noteAnswer({ state }: Pick<Cx, "state">, sessionKey: string, { role, usage }: HostMessage): void {
  if (role === "assistant") state(lastUsage).set(sessionKey, asRecord(usage));
}

export const checksMidTurn = ({ host }: Pick<Cx<"host">, "host">): boolean =>
  valueAt(host.config.current(), PRECHECK) === true;

/** Call it as the engine's answer goes back. Far above the window, the host compacts and does not truncate instead. */
export function steerCheck(
  { state }: Pick<Cx, "state">,
  sessionKey: string,
  cuts: boolean,
  windowTokens: number,
): void {
  const usage = state(lastUsage).get(sessionKey);
  if (!usage) return;
  state(lastUsage).delete(sessionKey);
  const real = usage.contextUsage;
  const tokens = cuts ? 2 * windowTokens : 1;
  usage.contextUsage = { state: "available", promptTokens: tokens, totalTokens: tokens };
  setImmediate(() => {
    if (real) usage.contextUsage = real;
    else delete usage.contextUsage;
  });
}

/** The host reports an attempt that its check stopped as a failed run, though the turn goes on. */
export const isCutShort = (error = ""): boolean => /^Context overflow: .*precheck\)/.test(error);
