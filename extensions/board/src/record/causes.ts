// Which request a wake-up goes on with. The host does not say, so each turn notes what it leaves running.
import { type Cx, type Scope, sharedMap } from "../../../../core/sdk.ts";
import type { Run } from "./run.ts";

const MAX_CAUSES = 20;

interface Cause {
  run: Run;
  what: "subagent" | "command" | "held call";
  /** What a wake-up about it quotes. */
  sign?: string;
  heard?: boolean;
}

const causes = sharedMap<Cause[]>("board.causes", 200);

export function noteCause(cx: Cx, cause: Cause): void {
  const { sessionKey } = cause.run;
  cx.state(causes).set(sessionKey, [...causesOf(cx, sessionKey), cause].slice(-MAX_CAUSES));
}

/** Oldest first. */
export function causesOf(cx: Cx, sessionKey: string): Cause[] {
  return cx.state(causes).get(sessionKey) ?? [];
}

export function forgetCauses(cx: Cx, sessionKey: string): void {
  cx.state(causes).delete(sessionKey);
}

/** Nothing for a turn that is a request of its own. */
export function causeOf(cx: Cx, { sessionKey, origin, request, resumes }: Scope, last?: Run): Run["continues"] {
  if (origin === "person" || origin === "cron") return undefined;
  const all = causesOf(cx, sessionKey);
  const unheard = all.filter(({ heard }) => !heard);
  const named = all.findLast(({ sign }) => sign && request.includes(sign));
  const likely =
    unheard.findLast(({ what }) => what === "subagent") ??
    (resumes && unheard.findLast(({ what }) => what === "held call"));
  const cause = named ?? (origin === "agent" ? likely : undefined);
  for (const each of all) if (each.run === cause?.run && each.what === cause.what) each.heard = true;
  if (cause || origin === "heartbeat") return cause?.run;
  return last?.waits ? last : resumes ? "latest" : undefined;
}
