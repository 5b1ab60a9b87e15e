import {
  clip,
  clipLine,
  wordsOf as foldedWords,
  formatMarker,
  hashOf,
  isStopWord,
} from "../../../../core/lib/index.ts";
import type { Cx, Original, Scope } from "../../../../core/sdk.ts";
import { kindOf, labelOf, pathOf } from "../history/calls.ts";
import type { Entry } from "../history/entries.ts";
import { hasFailed } from "../history/messages.ts";
import { type Debt, isOutdated } from "../pressure/debts.ts";

const OUTLINE_CHARS = 1500;
const GIST_CHARS = 20_000;
const GIST_WORDS = 5;

export const markerFor = (text: string): string => formatMarker(hashOf(text), text.split("\n").length);

/** What a debt is replaced with. Its original must be archived first. */
export interface Stub {
  debt: Debt;
  text: string;
}

/** Its opening, and then a command's verdict or the words that a text keeps coming back to. */
function gistOf({ text, call }: Debt): string {
  const opening = clipLine(text, 60);
  if (kindOf(call) === "command") {
    const last = clipLine(text.trimEnd().split("\n").at(-1) ?? "", 60);
    return opening.includes(last) ? opening : `${opening} Ends: ${last}`;
  }
  const counts = new Map<string, number>();
  for (const word of foldedWords(text.slice(0, GIST_CHARS))) counts.set(word, (counts.get(word) ?? 0) + 1);
  // Longer words say more.
  const common = [...counts]
    .filter(([word, count]) => count > 1 && /^(?:\p{L}{4,20}|\p{sc=Han}{2,})$/u.test(word) && !isStopWord(word))
    .sort(([a, m], [b, n]) => Math.sqrt(n) * b.length - Math.sqrt(m) * a.length);
  const words = common.slice(0, GIST_WORDS).map(([word]) => word);
  return words.length > 0 ? `${opening} About: ${words.join(", ")}.` : opening;
}

function lineFor(debt: Debt): string {
  if (debt.kind === "staleRead") return "Outdated: the file was edited later.";
  if (debt.kind === "repeatedRead") return "Outdated: the file was read again later.";
  return `${hasFailed(debt.result) ? "Failed" : "Snipped"}: ${gistOf(debt)}`;
}

/** Stubs for the debts that they would shorten. An outdated read folds to its outline when the code graph has one. */
export async function stubsFor(cx: Cx<"capability">, scope: Scope, debts: readonly Debt[]): Promise<Stub[]> {
  const outline = cx.capability("outline");
  const outlined = new Set<string>();
  const stubs: Stub[] = [];
  for (const debt of debts.toReversed()) {
    let text = `[${lineFor(debt)} ${markerFor(debt.text)}]`;
    const path = isOutdated(debt) ? pathOf(debt.call) : undefined;
    if (outline && path && !outlined.has(path)) {
      outlined.add(path);
      const found = await cx.faults.contain(() => outline(scope, path));
      const limit = Math.min(OUTLINE_CHARS, Math.floor(debt.text.length / 3));
      if (found) text += `\nIts outline now:\n${clip(found, limit)}`;
    }
    if (text.length < debt.text.length * 0.75) stubs.push({ debt, text });
  }
  return stubs;
}

export function withStubs(entries: readonly Entry[], stubs: readonly Stub[]): Entry[] {
  const changed = [...entries];
  for (const { debt, text } of stubs) {
    const entry = changed[debt.position] as Entry;
    changed[debt.position] = { ...entry, stubs: { ...entry.stubs, [debt.at]: text } };
  }
  return changed;
}

export function originalsOf(stubs: readonly Stub[]): Original[] {
  return stubs.map(({ debt }) => ({ text: debt.text, label: labelOf(debt.call), kind: "history" }));
}
