import { clipLine, estimateTokens } from "../../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../../core/sdk.ts";
import { openMemory } from "../access.ts";
import { cardPrompt } from "../card/card.ts";
import { noteGuest } from "../graph/mirror.ts";
import { isCrowd } from "../graph/people.ts";
import { personaOf } from "../graph/persona.ts";
import { markOutdated } from "../graph/symbols.ts";
import { lineOf } from "../graph/views.ts";
import { isOn } from "../settings.ts";
import { IN_LIST, list, spaceIds } from "../store/entities.ts";
import { itemsWhere, PRIORITIES } from "../store/items.ts";
import { graphMemory } from "../tool.ts";

const PERSONA_TOKENS = 400;
const PINNED_CHARS = 2000;

/** The persona as it stood when the transcript began, so that a change does not break the prompt cache. */
async function personaPrompt(cx: Cx<"db" | "host" | "sessions">, scope: Scope): Promise<string | undefined> {
  const text = await cx.sessions.once(scope, "memory.persona", () => {
    let left = PERSONA_TOKENS;
    // Several people may write in one transcript, so it gets only the part that all of them may read.
    const lines = personaOf({ ...openMemory(cx, scope), space: "" })
      .map(({ relation, target }) => `- ${clipLine(`${relation}: ${target}`, 600)}`)
      .filter((line) => {
        left -= estimateTokens(line);
        return left >= 0;
      });
    return lines.length > 0 ? ["Your persona:", ...lines].join("\n") : "";
  });
  return text || undefined;
}

/** The persona, the request to store lasting facts, and the card of whoever reads. */
export async function instructions(cx: Cx<"db" | "host" | "sessions">, scope: Scope): Promise<string | undefined> {
  const memory = openMemory(cx, scope);
  noteGuest(cx, memory);
  const subject = isCrowd(memory) ? "user SENDER_ID" : "user";
  // A small window hides the tool, and has room only for what its description says.
  const asksToStore = !scope.subagent && isOn(cx, scope, "capture") && cx.host.tools.isDirect(graphMemory, scope.model);
  const parts = [
    await personaPrompt(cx, scope),
    asksToStore && `Commit lasting facts people tell of themselves to graph_memory, subject "${subject}".`,
    isOn(cx, scope, "recall") && (await cardPrompt(cx, memory)),
  ];
  return parts.filter(Boolean).join("\n") || undefined;
}

/** Most important first, then newest. */
export async function pinnedFacts(cx: Cx<"capability" | "db" | "host" | "sessions">, scope: Scope): Promise<string[]> {
  const { db, readable } = openMemory(cx, scope);
  const items = itemsWhere(db, `i.space ${IN_LIST} AND pinned AND +status = 'active'`, list(spaceIds(db, readable)));
  items.sort((a, b) => PRIORITIES.indexOf(b.priority) - PRIORITIES.indexOf(a.priority) || b.at - a.at);
  await markOutdated(cx, items);
  return items.map((item) => lineOf(item, PINNED_CHARS));
}
