import type { Cx, HostTools, Original, Scope } from "../../../../core/sdk.ts";
import { type Entry, leadOf, sizeOf, startsTurn, totalSize } from "../history/entries.ts";
import { callsOf } from "../history/messages.ts";
import type { Session, StepKind } from "../history/session.ts";
import { debtsOf } from "../pressure/debts.ts";
import type { Pressure } from "../pressure/pressure.ts";
import type { ContextSettings } from "../settings.ts";
import { shortenArguments } from "./arguments.ts";
import { firstPage } from "./page.ts";
import { markerFor, type Stub, stubsFor, withStubs } from "./prune.ts";

/** When the protected turns do not fit, this share of the tail stays word for word and the rest is pruned. */
const VERBATIM_SHARE = 0.5;
const SMALLEST_PAGE_CHARS = 300;

export interface StepContext {
  scope: Scope;
  /** What a step is planned on: a copy with every read in full. */
  session: Session;
  /** The session as the model last saw it, which the step changes. */
  live: Session;
  settings: ContextSettings;
  pressure: Pressure;
}

/** A change to history that has not happened yet. */
export interface Plan {
  kind: StepKind;
  /** Entries that leave the view. */
  cut: Entry[];
  kept: Entry[];
  stubs: Stub[];
  /** The arguments that the kept entries no longer show. */
  originals: Original[];
}

/** The entries without the old output and the long arguments that lie before `until`. */
async function pruned(
  cx: Cx<"capability" | "host">,
  { scope, session, settings, pressure }: StepContext,
  until: number,
): Promise<Pick<Plan, "kept" | "stubs" | "originals">> {
  if (!session.canRetrieve) return { kept: session.entries, stubs: [], originals: [] };
  const stubs = await stubsFor(
    cx,
    scope,
    pressure.debts.filter((debt) => debt.position < until),
  );
  const { entries, originals } = shortenArguments(session.entries, settings.snipEnabled ? until : 0, cx.host.tools);
  return { kept: withStubs(entries, stubs), stubs, originals };
}

/** Snips and microcompacts what lies before the protected turns. */
export async function planPrune(cx: Cx<"capability" | "host">, context: StepContext): Promise<Plan> {
  return { kind: "prune", cut: [], ...(await pruned(cx, context, context.pressure.protectedAt)) };
}

/** Leaves of the earlier errands only the turns since the last one that called a tool. */
export function planErrand({ session: { entries } }: StepContext): Plan {
  const lastCall = entries.findLastIndex((entry) => callsOf(leadOf(entry)).length > 0);
  const next = entries.findIndex((entry, at) => at > lastCall && startsTurn(entry));
  const cutAt = next < 0 ? entries.length : next;
  return { kind: "collapse", cut: entries.slice(0, cutAt), kept: entries.slice(cutAt), stubs: [], originals: [] };
}

/** Where the longest ending of `entries` begins that fits in `tokens`. */
function fitFrom(entries: readonly Entry[], tokens: number): number {
  let left = tokens;
  const last = entries.findLastIndex((entry) => {
    left -= sizeOf(entry);
    return left < 0;
  });
  return last + 1;
}

/** The newest results, which the model may not have read yet, cut down to a page each. */
function pagesOf(entries: readonly Entry[], tokens: number, tools: HostTools): Stub[] {
  const position = entries.length - 1;
  const debts = debtsOf(entries.slice(-1), tools);
  const share = tokens / totalSize(entries.slice(-1));
  return debts.flatMap((debt) => {
    const chars = Math.max(SMALLEST_PAGE_CHARS, debt.text.length * share * 0.9 - SMALLEST_PAGE_CHARS);
    const text = firstPage(debt.text, chars, debt.call.kind !== "read");
    return text.length < debt.text.length && chars < debt.text.length ? { debt: { ...debt, position }, text } : [];
  });
}

export interface CutOptions {
  /** Where the protected turns begin, when they are not the usual ones. */
  protectedAt?: number;
  tailTokens: number;
  /** The protected turns stay whole up to this size, even beyond the tail. */
  protectedTokens: number;
  /** The room for the newest entry alone, when no later message will follow it. */
  newestTokens: number;
}

/** Keeps the latest history that fits in the tail. What is kept of older history is pruned. */
export async function planCut(cx: Cx<"capability" | "host">, context: StepContext, options: CutOptions): Promise<Plan> {
  const { entries, canRetrieve } = context.session;
  const { tailTokens, newestTokens, protectedAt = context.pressure.protectedAt } = options;
  const spared = totalSize(entries.slice(protectedAt)) <= options.protectedTokens;
  const newest = entries.length - 1;
  const verbatimAt = spared ? protectedAt : Math.min(newest, fitFrom(entries, tailTokens * VERBATIM_SHARE));
  const old = await pruned(cx, context, verbatimAt);
  const isPaged = !spared && canRetrieve && newestTokens > 0 && totalSize(entries.slice(-1)) > newestTokens;
  const pages = isPaged ? pagesOf(entries, newestTokens, cx.host.tools) : [];
  const [stubs, all] = [[...old.stubs, ...pages], withStubs(old.kept, pages)];

  let cutAt = fitFrom(all, tailTokens);
  if (spared) {
    // Older turns go whole.
    const turnAt = all.findIndex((entry, at) => at >= cutAt && startsTurn(entry));
    if (cutAt > 0) cutAt = turnAt < 0 ? protectedAt : Math.min(turnAt, protectedAt);
  } else if (totalSize(all.slice(-1)) <= newestTokens) {
    cutAt = Math.min(cutAt, newest);
  }
  const shortened = JSON.stringify(all.slice(cutAt).map(({ shortArgs }) => shortArgs));
  return {
    kind: spared ? "collapse" : "compact",
    cut: entries.slice(0, cutAt),
    kept: all.slice(cutAt),
    stubs: stubs.filter((stub) => stub.debt.position >= cutAt),
    originals: old.originals.filter(({ text }) => shortened.includes(markerFor(text))),
  };
}
