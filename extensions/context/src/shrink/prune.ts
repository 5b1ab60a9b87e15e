import { clip, clipLine, formatMarker, hashOf } from "../../../../core/lib/index.ts";
import type { Cx, Original, Scope } from "../../../../core/sdk.ts";
import { labelOf, pathOf } from "../history/calls.ts";
import type { Entry } from "../history/entries.ts";
import { hasFailed } from "../history/messages.ts";
import { type Debt, isOutdated } from "../pressure/debts.ts";

const OUTLINE_CHARS = 1500;

export const markerFor = (text: string): string => formatMarker(hashOf(text), text.split("\n").length);

/** What a debt is replaced with. Its original must be archived first. */
export interface Stub {
  debt: Debt;
  text: string;
}

function lineFor({ kind, text, result }: Debt): string {
  if (kind === "staleRead") return "Outdated: the file was edited later.";
  if (kind === "repeatedRead") return "Outdated: the file was read again later.";
  return `${hasFailed(result) ? "Failed" : "Snipped"}: ${clipLine(text, 60)}`;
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
