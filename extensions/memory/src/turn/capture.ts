import { clip } from "../../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../../core/sdk.ts";
import { isOwners, type Memory, openMemory } from "../access.ts";
import { statementsIn } from "../card/statements.ts";
import { syncWorkspace } from "../connectors/sync.ts";
import { decisionsIn, recordDecision } from "../graph/decisions.ts";
import { erasureIn } from "../graph/elsewhere.ts";
import { flush } from "../graph/erase.ts";
import { store, write } from "../graph/facts.ts";
import { mirrorDecisions } from "../graph/mirror.ts";
import { speakerOf } from "../graph/people.ts";
import { termsOf } from "../search/terms.ts";
import { isOn, memorySettings } from "../settings.ts";
import { ownWords } from "./own-words.ts";
import { turnOf } from "./state.ts";
import { isSuspect } from "./suspect.ts";

const KEPT_CHARS = 4000;

async function capture(cx: Cx<"db" | "host" | "notes" | "sessions">, memory: Memory, reply: string): Promise<void> {
  const { scope } = memory;
  const notes = cx.notes.of(scope).filter(({ runId }) => runId === scope.runId);
  const request = ownWords(notes.reduce((text, note) => text.replace(note.text, ""), scope.request));
  const person = speakerOf(memory);
  const words = ownWords(reply);
  const decisions = turnOf(cx, scope).hasDecided ? [] : decisionsIn(words);
  // A forwarded message is known only by what the host puts around it.
  const statements = /\bforwarded\b/i.test(scope.request) ? [] : statementsIn(request);
  const origin = { capturedIn: scope.sessionKey, data: { transcript: scope.transcriptId } };
  await write(memory, () => {
    for (const [subject, text] of [
      [person, request],
      ["assistant", words],
    ] as const) {
      // "Done." and slash commands are not worth finding again.
      if (termsOf(text).length < 2 || /^\/\w+(?:\s|$)/.test(text)) continue;
      store(memory, {
        kind: "said",
        subject,
        text: clip(text, KEPT_CHARS),
        threaded: true,
        identity: scope.sessionKey,
        ...origin,
      });
    }
    for (const { text, lasts } of statements)
      store(memory, { kind: "quote", subject: person, text, ...origin, data: { ...origin.data, lasts } });
    for (const decision of decisions) recordDecision(memory, decision, scope.sessionKey);
  });
  if (decisions.length > 0 && isOwners(memory)) mirrorDecisions(cx, scope.agentId);
}

/** After a turn: keeps what was said, and follows the host's Markdown memory, which the turn may have edited. */
export async function afterTurn(
  cx: Cx<"capability" | "db" | "host" | "notes" | "sessions" | "upkeep">,
  scope: Scope,
): Promise<void> {
  const memory = openMemory(cx, scope);
  const turn = turnOf(cx, scope);
  const erased = turn.erased.splice(0);
  const phrases = turn.phrases.splice(0);
  if (erased.length + phrases.length > 0) {
    // The purge's own call reached the journal and the other extensions only after it had run.
    await write(memory, () => {
      cx.upkeep.scrubJournal(memory.db, "graph_memory", erased);
      cx.upkeep.scrubPrompts(
        memory.db,
        erased.filter((trace) => trace.length > 1),
      );
    });
    await cx.upkeep.erase(erasureIn(cx, memory, memory.db, phrases, []));
    await flush(memory);
  } else if (scope.origin === "person" && !scope.incognito && isOn(cx, scope, "capture")) {
    if (!turn.hasForgotten && !isSuspect(cx, scope))
      await capture(cx, memory, cx.capability("checkedReply")?.(scope.sessionKey, turn.reply) ?? turn.reply);
  }
  await followWorkspace(cx, memory);
}

export async function followWorkspace(cx: Cx<"host">, memory: Memory): Promise<void> {
  const { scope } = memory;
  if (!isOwners(memory) || !cx.settings.get(memorySettings, scope).syncWorkspace) return;
  for (const { path, error } of await syncWorkspace(memory, cx.host.agents.workspaceOf(scope.agentId)))
    if (error) cx.faults.report(`${path}: ${error}`);
}
