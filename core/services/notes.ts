import { createHash } from "node:crypto";
import type { Scope } from "../contract/scope.ts";
import { estimateTokens } from "../lib/text/tokens.ts";
import type { Data } from "./data.ts";
import type { Faults } from "./faults.ts";
import type { Usage } from "./usage.ts";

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

interface Needs {
  db: Data;
  faults: Faults;
  now(): number;
  usage: Usage;
}

/** Text added to one turn. The host drops it from history, so it is kept here for a context engine to re-attach. */
export class Notes {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Composes a note once for each prompt of a run, and keeps it. */
  async once(scope: Scope, prompt: string, compose: () => Promise<string>): Promise<string | undefined> {
    const { faults, usage, now } = this.#needs;
    const db = this.#needs.db.for(scope);
    const fingerprint = fingerprintOf(prompt);
    const sql = "SELECT text FROM core_notes WHERE session_id = ? AND run_id = ? AND prompt = ?";
    const earlier = faults.containSync(() => db.get<{ text: string }>(sql, scope.sessionId, scope.runId, fingerprint));
    if (earlier) return earlier.text;

    const text = (await compose()).toWellFormed();
    if (!text) return undefined;
    const row = [now(), scope.sessionKey, scope.sessionId, scope.runId, fingerprint, text];
    faults.writeSoon(db, () => db.run("INSERT INTO core_notes VALUES (NULL, ?, ?, ?, ?, ?, ?)", ...row));
    usage.recordSaving(scope, {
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
    return this.#needs.db.for(scope).all<Note>(sql, scope.sessionId);
  }

  async forget(sessionKey: string): Promise<void> {
    const db = this.#needs.db.for({ sessionKey });
    await db.write(() => db.run("DELETE FROM core_notes WHERE session_key = ?", sessionKey));
  }
}
