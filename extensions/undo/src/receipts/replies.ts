// Keeps each conversation's deeds, and checks its replies. Synchronous: the host's hook for a reply cannot wait.
import { asNumber, asRecord, hashOf, textOf } from "../../../../core/lib/index.ts";
import {
  type CallOutcome,
  type Cx,
  type Gateway,
  type HostMessage,
  type Scope,
  sharedMap,
  sharedValue,
  type ToolCall,
} from "../../../../core/sdk.ts";
import { checkClaims } from "./check.ts";
import { plain } from "./claims.ts";
import { type Deed, deedOf, type Ending } from "./deeds.ts";
import { evidenceFor, factsOf, lineFor, withoutClaims } from "./wording.ts";

const MAX_DEEDS = 1000;
const MAX_CHALLENGED = 50;

interface Conduct {
  runId?: string;
  turn: Deed[];
  earlier: Deed[];
  /** False after a restart, or once old deeds were dropped. */
  isWhole: boolean;
  hasTold: boolean;
  /** Evidence that could not reach the running turn. */
  owed?: string;
  /** By the hash of a reply. */
  challenged: Map<string, { line: string; words: string; runId?: string }>;
}

const conducts = sharedMap<Conduct>("undo.conducts", 500);
const steering = sharedValue<{ steer?: Awaited<ReturnType<Gateway["steerer"]>> }>("undo.steering", () => ({}));

function conductOf(cx: Cx, { sessionKey, runId }: Scope, isWhole = false): Conduct {
  const known = cx.state(conducts).get(sessionKey);
  const conduct = known ?? { runId, turn: [], earlier: [], isWhole, hasTold: false, challenged: new Map() };
  if (conduct.runId !== runId) {
    const earlier = [...conduct.earlier, ...conduct.turn];
    conduct.isWhole &&= earlier.length <= MAX_DEEDS;
    Object.assign(conduct, { runId, turn: [], earlier: earlier.slice(-MAX_DEEDS), hasTold: false });
  }
  cx.state(conducts).set(sessionKey, conduct);
  return conduct;
}

export function forgetConduct(cx: Cx, sessionKey: string): void {
  cx.state(conducts).delete(sessionKey);
}

export function beginTurn(cx: Cx<"host" | "usage">, scope: Scope): void {
  const { sessionKey } = scope;
  if (!cx.state(conducts).has(sessionKey)) conductOf(cx, scope, cx.usage.totals({ sessionKey }).calls === 0);
  const slot = cx.state(steering);
  if (!slot.steer)
    void cx.faults.contain(async () => {
      slot.steer = await cx.host.gateway?.steerer();
    });
}

export function endingOf({ result, error }: CallOutcome): Ending {
  const { content, details, isError } = asRecord(result);
  const { exitCode, status } = asRecord(details);
  return {
    failed: Boolean(error || isError || asNumber(exitCode)),
    output: textOf(content) || (error ?? ""),
    isRunning: status === "running" || status === "approval-pending",
  };
}

export function noteDeed(cx: Cx, call: ToolCall, ending: Ending): void {
  conductOf(cx, call.scope).turn.push(deedOf(call, ending));
}

export function checkReply(cx: Cx<"host">, scope: Scope, { role, stopReason, content }: HostMessage): void {
  const reply = role === "assistant" && stopReason === "stop" ? textOf(content).trim() : "";
  if (!reply) return;
  const conduct = conductOf(cx, scope);
  const { challenged } = conduct;
  // A turn that another agent or Chela started reports on work that was done elsewhere.
  const knowsAll = conduct.isWhole && scope.origin !== "agent";
  const challenges = checkClaims(reply, conduct.turn, knowsAll ? conduct.earlier : undefined);
  challenged.delete(hashOf(reply));
  if (!challenges[0]) return;
  const line = lineFor(challenges, cx.language(scope));
  challenged.set(hashOf(reply), { line, words: plain(challenges[0].words), runId: scope.runId });
  for (const key of [...challenged.keys()].slice(0, -MAX_CHALLENGED)) challenged.delete(key);
  if (conduct.hasTold) return;
  conduct.hasTold = true;
  const evidence = evidenceFor(challenges);
  if (!cx.state(steering).steer?.(scope.sessionId, evidence)) conduct.owed = evidence;
}

/** A turn can have two replies, and the line goes under the one that made the claim. */
export function claimLine(cx: Cx, scope: Scope, reply: string): string | undefined {
  const challenged = [...(cx.state(conducts).get(scope.sessionKey)?.challenged.values() ?? [])];
  return challenged.findLast(({ runId, words }) => runId === scope.runId && plain(reply).includes(words))?.line;
}

export function owedEvidence(cx: Cx, scope: Scope): string | undefined {
  const conduct = cx.state(conducts).get(scope.sessionKey);
  const owed = conduct?.owed;
  if (conduct) conduct.owed = undefined;
  return owed;
}

export function disputedClaims(cx: Cx, sessionKey: string, reply: string, workedAlone: boolean): string | undefined {
  const conduct = cx.state(conducts).get(sessionKey);
  const challenges = conduct
    ? checkClaims(reply, conduct.turn, workedAlone && conduct.isWhole ? conduct.earlier : undefined)
    : [];
  return challenges.length > 0 ? factsOf(challenges, "en") : undefined;
}

export function checkedReply(cx: Cx, sessionKey: string, reply: string): string {
  const line = cx.state(conducts).get(sessionKey)?.challenged.get(hashOf(reply.trim()))?.line;
  return withoutClaims(line ? `${reply}\n${line}` : reply);
}
