import { openMemory } from "../../extensions/memory/src/access.ts";
import { rank } from "../../extensions/memory/src/search/search.ts";
import { type Signal, WEIGHTS } from "../../extensions/memory/src/search/weights.ts";
import type { Figure } from "../support/figures.ts";
import { withMemory } from "./conversations.ts";
import { casesOf, SETS } from "./sets.ts";

const STEPS = 120;
const RATE = 0.5;
const SHRINK = 0.001;
const SIGNALS = Object.keys(WEIGHTS) as Signal[];

/** One question's candidates, with each one's share of the evidence. */
type Example = { values: Float64Array; wanted: number }[];

async function examples(): Promise<Example[]> {
  const all: Example[] = [];
  for (const set of SETS) {
    for (const { items, covers, questions, heldOut } of casesOf(set)) {
      if (heldOut) continue;
      await withMemory(async (call, cx) => {
        await call("observe", { items });
        for (const { question, evidence } of questions) {
          const { hits } = rank(openMemory(cx, cx.sessions.local()), question);
          const good = hits.filter(({ item }) => covers.get(item.ref ?? "")?.some((id) => evidence.includes(id)));
          const valuesOf = (hit: (typeof hits)[number]) => Float64Array.from(SIGNALS, (name) => hit.signals[name] ?? 0);
          if (good.length > 0)
            all.push(hits.map((hit) => ({ values: valuesOf(hit), wanted: Number(good.includes(hit)) / good.length })));
        }
      });
    }
  }
  return all;
}

/** Fits the ranking's weights to the tuning conversations, in all their variants: a softmax over each question's candidates, by AdaGrad. */
export async function fitWeights(): Promise<Figure[]> {
  const data = await examples();
  const zeros = (): number[] => SIGNALS.map(() => 0);
  const [weights, squares] = [zeros(), zeros()];
  for (let step = 0; step < STEPS; step++) {
    const slope = zeros();
    for (const example of data) {
      const odds = example.map(({ values }) => {
        let score = 0;
        for (let i = 0; i < values.length; i++) score += (values[i] as number) * (weights[i] as number);
        return Math.exp(score);
      });
      const total = odds.reduce((a, b) => a + b);
      for (const [at, { values, wanted }] of example.entries()) {
        const error = (odds[at] as number) / total - wanted;
        for (let i = 0; i < values.length; i++) slope[i] = (slope[i] as number) + error * (values[i] as number);
      }
    }
    for (const [i, weight] of weights.entries()) {
      const gradient = (slope[i] as number) / data.length + SHRINK * weight;
      squares[i] = (squares[i] as number) + gradient ** 2;
      weights[i] = weight - (RATE * gradient) / (Math.sqrt(squares[i]) + 1e-9);
    }
  }
  return SIGNALS.map((name, i) => ({ name, value: Number(weights[i]?.toFixed(2)) }));
}
