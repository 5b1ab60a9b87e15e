import { isStopWord, openSqlite, wordsOf } from "../../core/lib/index.ts";
import type { Figure } from "../support/figures.ts";
import { withMemory } from "./conversations.ts";
import { casesOf, SETS } from "./sets.ts";

const K = 10;
/** What the peer's turns get of their neighbours' scores, by distance. */
const SPREAD = [1, 0.5, 0.25];

/** The peer: SQLite's BM25 with the Porter stemmer and a stop list, on segmented words, spread to neighbouring turns. */
function bm25(
  items: { ref: string; entity: string; text: string; session: number }[],
  questions: string[],
  spread: number[],
): string[][] {
  const db = openSqlite(":memory:");
  db.exec("CREATE VIRTUAL TABLE items USING fts5(body, tokenize = 'porter unicode61')");
  const telling = (text: string): string[] => wordsOf(text).filter((word) => !isStopWord(word));
  const insert = db.prepare("INSERT INTO items (rowid, body) VALUES (?, ?)");
  for (const [i, { entity, text }] of items.entries()) insert.run(i, telling(`${entity}: ${text}`).join(" "));
  const match = db.prepare("SELECT rowid, -rank FROM items WHERE items MATCH ?").raw();
  const found = questions.map((question) => {
    const scores = items.map(({ ref, session }) => ({ ref, session, score: 0 }));
    for (const [i, score] of match.all(`"${[...new Set(telling(question))].join('" OR "')}"`) as [number, number][])
      for (let offset = 1 - spread.length; offset < spread.length; offset++) {
        const near = scores[i + offset];
        if (near && near.session === items[i]?.session) near.score += score * (spread[Math.abs(offset)] ?? 0);
      }
    return scores
      .sort((a, b) => b.score - a.score)
      .slice(0, K)
      .map(({ ref }) => ref);
  });
  db.close();
  return found;
}

export async function evidenceRecall(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const set of SETS) {
    const answers: { heldOut: boolean; chela: number; peer: number }[] = [];
    for (const { items, covers, questions, heldOut } of casesOf(set)) {
      const peer = bm25(
        items,
        questions.map(({ question }) => question),
        set === "observations" ? [1] : SPREAD,
      );
      await withMemory(async (call) => {
        await call("observe", { items });
        for (const [i, { question, evidence }] of questions.entries()) {
          const { results } = await call<{ results: { ref: string }[] }>("memory_search", {
            query: question,
            limit: K,
          });
          const recall = (refs: string[]): number =>
            evidence.filter((id) => refs.some((ref) => covers.get(ref)?.includes(id))).length / evidence.length;
          answers.push({ heldOut, chela: recall(results.map(({ ref }) => ref)), peer: recall(peer[i] ?? []) });
        }
      });
    }
    for (const [suffix, some] of [
      ["", answers],
      [", held out", answers.filter(({ heldOut }) => heldOut)],
    ] as const) {
      const mean = (who: "chela" | "peer"): number =>
        (100 * some.reduce((total, answer) => total + answer[who], 0)) / some.length;
      const atLeast = set === "turns" && !suffix ? 80 : mean("peer");
      figures.push({ name: `${set} @${K}${suffix}`, value: mean("chela"), peer: mean("peer"), unit: "%", atLeast });
    }
  }
  return figures;
}
