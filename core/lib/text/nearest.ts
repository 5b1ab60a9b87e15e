import type { Speaker } from "./language.ts";

const COMPARED_CHARS = 64;

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, i) => i);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(
        Math.min((next[j] as number) + 1, (row[j + 1] as number) + 1, (row[j] as number) + (a[i] === b[j] ? 0 : 1)),
      );
    }
    row = next;
  }
  return row[b.length] as number;
}

/** The candidate that is spelled most like `word`. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const plain = (text: string): string => text.slice(0, COMPARED_CHARS).toLowerCase().replace(/[_-]/g, "");
  const distances = candidates.map((candidate) => editDistance(plain(word), plain(candidate)));
  return candidates[distances.indexOf(Math.min(...distances))];
}

export const didYouMean = (command: string, say: Speaker): string =>
  say(`Did you mean ${command}?`, `你是想用 ${command} 吗？`);
