import { createHash } from "node:crypto";
import type { App } from "../runtime/runtime.ts";
import type { Scope } from "../contract/scope.ts";
import { estimateTokens } from "../lib/text/tokens.ts";

const BUDGET_TOKENS = 1200;
const WINDOW_SHARE = 0.03;

export interface Note {
  at: number;
  runId: string | null;
  /** The fingerprint of the prompt that the note was put in front of. */
  prompt: string;
  text: string;
}

/** A few bits of each line's last word: enough to tell the prompts of one turn apart, and too few to read one from. */
function lineMarks(text: string): string {
  const lastWords = text.split("\n").flatMap((line) => line.trim().split(/\s/).at(-1) || []);
  return lastWords.map((word) => ` ${createHash("sha256").update(word).digest("hex").slice(0, 3)}`).join("");
}

export function fingerprintOf(prompt: string): string {
  return prompt.length + lineMarks(prompt);
}

/** Whether a note's prompt held this message. The host puts lines and a timestamp around what a person wrote. */
export function wasSentWith({ prompt }: Note, message: string): boolean {
  return prompt.includes(lineMarks(message));
}

/** Text added to one turn. The host drops it from history, so it is kept here for the context engine to re-attach. */
export class Notes {
  readonly #app: App;

  constructor(app: App) {
    this.#app = app;
  }

  /** Asks each extension in turn, within one budget. A retry of the same prompt gets the same bytes. */
  async compose(scope: Scope, prompt: string): Promise<string | undefined> {
    const app = this.#app;
    const db = app.databaseFor(scope);
    const fingerprint = fingerprintOf(prompt);
    const sql = "SELECT text FROM core_notes WHERE session_id = ? AND run_id = ? AND prompt = ?";
    const earlier = app.faults.containSync("core", () =>
      db.get<{ text: string }>(sql, scope.sessionId, scope.runId, fingerprint),
    );
    if (earlier) return earlier.text;

    let budget = Math.min(BUDGET_TOKENS, Math.floor((scope.windowTokens ?? Infinity) * WINDOW_SHARE));
    const parts: string[] = [];
    for (const { owner, id, stages } of app.family.flatMap((each) =>
      each.extensions.map((extension) => ({ ...extension, owner: each })),
    )) {
      const part = await app.faults.contain(id, () => stages?.note?.(owner, scope, budget));
      if (!part || estimateTokens(part) > budget) continue;
      budget -= estimateTokens(part);
      parts.push(part);
    }
    if (parts.length === 0) return undefined;

    const text = parts.join("\n\n").toWellFormed();
    const row = [app.now(), scope.sessionKey, scope.sessionId, scope.runId, fingerprint, text];
    app.faults.writeSoon("core", db, () => db.run("INSERT INTO core_notes VALUES (NULL, ?, ?, ?, ?, ?, ?)", ...row));
    app.usage.recordSaving(scope, {
      cause: "prompt",
      kind: "note",
      tokensBefore: 0,
      tokensAfter: estimateTokens(text),
    });
    return text;
  }

  /** Every note of a transcript, oldest first. */
  of(scope: Pick<Scope, "sessionKey" | "sessionId">): Note[] {
    const sql = "SELECT at, run_id AS runId, prompt, text FROM core_notes WHERE session_id = ? ORDER BY id";
    return this.#app.databaseFor(scope).all<Note>(sql, scope.sessionId);
  }

  async forget(sessionKey: string): Promise<void> {
    const db = this.#app.databaseFor({ sessionKey });
    await db.write(() => db.run("DELETE FROM core_notes WHERE session_key = ?", sessionKey));
  }
}
