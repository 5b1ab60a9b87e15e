// Several people may take turns in one transcript. What Chela fetched for one of them is kept from the others.
import { type Audience, type Cx, isFor, type Scope } from "../../../../core/sdk.ts";
import { withoutPinned } from "../ledger/render.ts";
import { type Entry, isBound, leadOf, unbound } from "./entries.ts";
import { type Message, wordsOf } from "./messages.ts";
import type { Session } from "./session.ts";
import { attachNotes } from "./sync.ts";

/** Gives the entries the notes and results that this turn's readers may see. Returns the keys of those that changed. */
export function fitToReaders(cx: Cx<"notes" | "sessions">, session: Session, scope: Scope): string[] {
  const audience = cx.sessions.audienceOf(scope);
  const before = session.entries;
  attachNotes(session, cx.notes.of(scope));
  const recalls = cx.notes.recallsOf(scope);
  session.entries = session.entries.map((entry): Entry => {
    const readers = entry.messages.map(({ role, toolName, timestamp }) => {
      if (role !== "toolResult") return undefined;
      // The host rewrites the ids of calls for some providers, so a result is known by its time.
      const isDuring = (at: number): boolean => at >= Number(leadOf(entry).timestamp) && at <= Number(timestamp);
      return recalls.find(({ at, tool }) => isDuring(at) && (tool ?? toolName) === toolName)?.audience;
    });
    const recalled = readers.flatMap((each, at) => (each ? at : []));
    const withheld = recalled.filter((at) => readers[at] !== audience);
    const isSame = `${recalled} ${withheld}` === `${entry.recalled ?? ""} ${entry.withheld ?? ""}`;
    return isSame ? entry : { ...entry, recalled, withheld };
  });
  return session.entries.flatMap((entry, at) => (entry === before[at] ? [] : entry.key));
}

/** Other readers get another history, which voids the thinking that was bound to the last one. Returns its entries' keys. */
export function unsignForReaders(cx: Cx<"notes" | "sessions">, session: Session, scope: Scope): string[] {
  const audience = cx.sessions.audienceOf(scope);
  const hasOwn =
    cx.notes.of(scope).some(({ text }) => text) ||
    cx.notes.recallsOf(scope).length > 0 ||
    (!!session.head && withoutPinned(wordsOf(session.head)) !== wordsOf(session.head));
  const last = session.lastReaders;
  session.lastReaders = { audience, hasOwn };
  if (!last || last.audience === audience || !(hasOwn || last.hasOwn)) return [];
  const stale = session.entries.filter(isBound);
  session.entries = session.entries.map(unbound);
  return stale.map(({ key }) => key);
}

/** A heartbeat's thinking is bound to its own view, and not to the conversation that its alert joins. */
export function unsignAlerts(cx: Cx<"host">, session: Session): void {
  let isBeat = false;
  session.entries = session.entries.map((entry) => {
    if (leadOf(entry).role === "user") isBeat = cx.host.heartbeats.isPoll(leadOf(entry));
    return isBeat ? unbound(entry) : entry;
  });
}

/** The ledger, with its pinned facts only for those who were reading when it was written. */
export function headFor({ head, pinnedFor }: Session, scope: Scope, audience: Audience): Message | undefined {
  if (!head || isFor(pinnedFor, scope, audience)) return head;
  const summary = withoutPinned(wordsOf(head));
  return summary === wordsOf(head) ? head : { ...head, summary };
}
