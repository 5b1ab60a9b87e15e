import { createHash } from "node:crypto";
import { type Audience, isFor, type Scope } from "../contract/scope.ts";
import { estimateTokens } from "../lib/text/tokens.ts";
import type { Data } from "./data.ts";
import type { Faults } from "./faults.ts";
import type { Sessions } from "./sessions.ts";
import type { Usage } from "./usage.ts";

export interface Note {
  at: number;
  runId: string | null;
  /** The fingerprint of the prompt that the note was put in front of. */
  prompt: string;
  text: string;
}

export interface Composed {
  text: string;
  /** The parts of it that anyone in the conversation may see. */
  common: string;
}

/** A call whose result only one audience may read. */
export interface Recall {
  at: number;
  /** Null inside a wrapper or a script, whose result has another name. */
  tool: string | null;
  audience: Audience;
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
  sessions: Sessions;
  usage: Usage;
}

/** Text added to one turn. The host drops it from history, so it is kept here for a context engine to re-attach. */
export class Notes {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Composes a note once for each prompt of a run, and keeps it. */
  async once(scope: Scope, prompt: string, compose: () => Promise<Composed>): Promise<string | undefined> {
    const { faults, sessions, usage, now } = this.#needs;
    const db = this.#needs.db.for(scope);
    const fingerprint = fingerprintOf(prompt);
    const sql = "SELECT text FROM core_notes WHERE session_id = ? AND run_id = ? AND prompt = ?";
    const earlier = faults.containSync(() =>
      db.get<{ text: string }>(sql, scope.transcriptId, scope.runId, fingerprint),
    );
    if (earlier) return earlier.text;

    const composed = await compose();
    const [text, common] = [composed.text.toWellFormed(), composed.common.toWellFormed()];
    if (!text) return undefined;
    const audience = sessions.audienceOf(scope);
    const row = [now(), scope.sessionKey, scope.transcriptId, scope.runId, fingerprint, text, audience, common];
    faults.writeSoon(db, () => db.run("INSERT INTO core_notes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", ...row));
    usage.recordSaving(scope, {
      cause: "prompt",
      kind: "note",
      tokensBefore: 0,
      tokensAfter: estimateTokens(text),
    });
    return text;
  }

  /** Every note of a transcript, oldest first, as far as this turn's readers may see it. */
  of(scope: Scope): Note[] {
    const readers = this.#needs.sessions.audienceOf(scope);
    const sql = `SELECT at, run_id AS runId, prompt, text, audience, common FROM core_notes
      WHERE session_id = ? ORDER BY id`;
    return this.#needs.db
      .for(scope)
      .all<Note & { audience: Audience | null; common: string }>(sql, scope.transcriptId)
      .map(({ audience, common, ...note }) => (isFor(audience, scope, readers) ? note : { ...note, text: common }));
  }

  /** Marks the running call's result as its readers' own. Only the main session has turns of chats that cannot see it. */
  keepPrivate(scope: Scope, tool: Recall["tool"] = null): void {
    const { faults, sessions, now } = this.#needs;
    if (!sessions.holdsOtherChats({ ...scope, isOwner: false }) || scope.subagent) return;
    const db = this.#needs.db.for(scope);
    const row = [now(), scope.sessionKey, scope.transcriptId, tool, sessions.audienceOf(scope)];
    faults.writeSoon(db, () => db.run("INSERT INTO core_recalls VALUES (?, ?, ?, ?, ?)", ...row));
  }

  recallsOf(scope: Scope): Recall[] {
    const sql = "SELECT at, tool, audience FROM core_recalls WHERE session_key = ? AND session_id = ?";
    return this.#needs.db.for(scope).all<Recall>(sql, scope.sessionKey, scope.transcriptId);
  }

  async forget(sessionKey: string): Promise<void> {
    const db = this.#needs.db.for({ sessionKey });
    await db.write(() => {
      db.run("DELETE FROM core_notes WHERE session_key = ?", sessionKey);
      db.run("DELETE FROM core_recalls WHERE session_key = ?", sessionKey);
    });
  }
}
