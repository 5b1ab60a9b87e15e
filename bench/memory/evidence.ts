import { openSqlite } from "../../core/lib/index.ts";
import type { Figure } from "../support/figures.ts";
import { conversations, entriesOf, MODES, TUNED, withMemory } from "./conversations.ts";

const MULTI_HOP = 1;
const TARGETS = { turns: { 10: 80, 20: 86 }, observations: { 10: 66, 20: 70 } };

interface Answer {
  heldOut: boolean;
  category: number;
  recall(who: "chela" | "peer", k: number): number;
}

/** The peer: SQLite's BM25 with the Porter stemmer, on any word of the question. */
function bm25(items: { ref: string; entity: string; text: string }[], questions: string[]): string[][] {
  const db = openSqlite(":memory:");
  db.exec("CREATE VIRTUAL TABLE items USING fts5(ref UNINDEXED, body, tokenize = 'porter unicode61')");
  for (const { ref, entity, text } of items)
    db.prepare("INSERT INTO items VALUES (?, ?)").run(ref, `${entity}: ${text}`);
  const match = db.prepare("SELECT ref FROM items WHERE items MATCH ? ORDER BY rank LIMIT 20").pluck();
  const wordsOf = (question: string): string[] => [...new Set(question.toLowerCase().match(/[\p{L}\p{N}]+/gu))];
  const found = questions.map((question) => match.all(`"${wordsOf(question).join('" OR "')}"`) as string[]);
  db.close();
  return found;
}

async function answersIn(mode: (typeof MODES)[number]): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const [position, conversation] of conversations().entries()) {
    const { items, covers } = entriesOf(conversation, mode);
    const peer = bm25(
      items,
      conversation.questions.map(({ question }) => question),
    );
    await withMemory(async (call) => {
      await call("observe", { items });
      for (const [i, { question, category, evidence }] of conversation.questions.entries()) {
        const { results } = await call<{ results: { ref: string }[] }>("memory_search", { query: question, limit: 20 });
        const refs = { chela: results.map(({ ref }) => ref), peer: peer[i] ?? [] };
        const recall: Answer["recall"] = (who, k) => {
          const found = refs[who].slice(0, k).flatMap((ref) => covers.get(ref) ?? []);
          return evidence.filter((id) => found.includes(id)).length / evidence.length;
        };
        answers.push({ heldOut: position >= TUNED, category, recall });
      }
    });
  }
  return answers;
}

export async function evidenceRecall(): Promise<Figure[]> {
  const figures: Figure[] = [];
  const add = (name: string, all: Answer[], k: number, atLeast: number): void => {
    for (const [suffix, answers] of [
      ["", all],
      [", held out", all.filter(({ heldOut }) => heldOut)],
    ] as const) {
      const mean = (who: "chela" | "peer"): number =>
        (100 * answers.reduce((total, answer) => total + answer.recall(who, k), 0)) / answers.length;
      figures.push({ name: `${name} @${k}${suffix}`, value: mean("chela"), peer: mean("peer"), unit: "%", atLeast });
    }
  };
  for (const mode of MODES) {
    const answers = await answersIn(mode);
    for (const k of [10, 20] as const) add(mode, answers, k, TARGETS[mode][k]);
    if (mode === "turns")
      add(
        "multi-hop turns",
        answers.filter(({ category }) => category === MULTI_HOP),
        10,
        52,
      );
  }
  return figures;
}
