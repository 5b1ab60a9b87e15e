// Tells the owner where marked text was read.
import { asString, clipLine, counted } from "../../../../core/lib/index.ts";
import { type Cx, isOwnerAlone, type JournalFilter, type Scope } from "../../../../core/sdk.ts";

const DAY_MS = 86_400_000;
const SHOWN = 3;

export interface Sighting {
  at: number;
  where: string;
  signs: string;
}

export function sightingsOf(cx: Cx<"journal">, filter: JournalFilter): Sighting[] {
  return cx.journal.read({ ...filter, kind: "guard.mark" }).map(({ at, subject = "", data }) => ({
    at,
    where: clipLine(`${subject} ${asString(data.where) ?? ""}`.trim(), 100),
    signs: asString(data.summary) ?? "",
  }));
}

/** Others than the owner learn only of their own conversation. */
export function sightingLines(cx: Cx<"journal">, scope: Scope, quote: (text: string) => string): string[] {
  const seen = sightingsOf(cx, {
    since: cx.now() - DAY_MS,
    ...(isOwnerAlone(scope) ? {} : { sessionKey: scope.sessionKey }),
  });
  const places = [...new Set(seen.map(({ where }) => where))].slice(-SHOWN).map(quote);
  return seen.length > 0
    ? [`Hidden orders or suspect text: seen ${counted(seen.length, "time")} in 24 hours, last in ${places.join(", ")}.`]
    : [];
}
