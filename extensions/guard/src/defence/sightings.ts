// Tells the owner where marked text was read.
import { asString, clipLine, counted, literal } from "../../../../core/lib/index.ts";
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

/** Others than the owner learn only of a conversation that is theirs alone. */
export function sightingLines(cx: Cx<"journal" | "sessions">, scope: Scope): string[] {
  if (cx.sessions.holdsOtherChats(scope)) return [];
  const seen = sightingsOf(cx, {
    since: cx.now() - DAY_MS,
    ...(isOwnerAlone(scope) ? {} : { sessionKey: scope.sessionKey }),
  });
  const places = [...new Set(seen.map(({ where }) => where))].slice(-SHOWN).map(literal);
  return seen.length > 0
    ? [
        cx.speaker(scope)(
          `Hidden orders or suspect text: seen ${counted(seen.length, "time")} in 24 hours, last in ${places.join(", ")}.`,
          `24 小时内发现隐藏指令或可疑内容 ${seen.length} 次，最近在 ${places.join("、")}。`,
        ),
      ]
    : [];
}
