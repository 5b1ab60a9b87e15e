import type { Cx, HostTools, Scope } from "../../../../core/sdk.ts";
import { type Entry, sizeOf, startsTurn, totalSize } from "../history/entries.ts";
import type { Session, StepKind } from "../history/session.ts";
import { debtsOf } from "../pressure/debts.ts";
import type { Pressure } from "../pressure/pressure.ts";
import { firstPage } from "./page.ts";
import { type Stub, stubsFor, withStubs } from "./prune.ts";

/** When the protected turns do not fit, this share of the tail stays word for word and the rest is pruned. */
const VERBATIM_SHARE = 0.5;
const SMALLEST_PAGE_CHARS = 300;

/** A change to history that has not happened yet. */
export interface Plan {
  kind: StepKind;
  /** Entries that leave the view. */
  cut: Entry[];
  kept: Entry[];
  stubs: Stub[];
}

/** Snips and microcompacts what lies before the protected turns. */
export async function planPrune(
  cx: Cx<"capability">,
  scope: Scope,
  session: Session,
  pressure: Pressure,
): Promise<Plan> {
  const old = pressure.debts.filter((debt) => debt.position < pressure.protectedAt);
  const stubs = session.canRetrieve ? await stubsFor(cx, scope, old) : [];
  return { kind: "prune", cut: [], kept: withStubs(session.entries, stubs), stubs };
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
  tailTokens: number;
  /** The protected turns stay whole up to this size, even beyond the tail. */
  protectedTokens: number;
  /** The room for the newest entry alone, when no later message will follow it. */
  newestTokens: number;
}

/** Keeps the latest history that fits in the tail. What is kept of older history is pruned. */
export async function planCut(
  cx: Cx<"capability" | "host">,
  scope: Scope,
  session: Session,
  pressure: Pressure,
  options: CutOptions,
): Promise<Plan> {
  const { entries, canRetrieve } = session;
  const { protectedAt } = pressure;
  const { tailTokens, newestTokens } = options;
  const spared = totalSize(entries.slice(protectedAt)) <= options.protectedTokens;
  const newest = entries.length - 1;
  const verbatimAt = spared ? protectedAt : Math.min(newest, fitFrom(entries, tailTokens * VERBATIM_SHARE));
  const due = pressure.debts.filter((debt) => debt.position < verbatimAt);
  let stubs = canRetrieve ? await stubsFor(cx, scope, due) : [];
  if (!spared && canRetrieve && newestTokens > 0 && totalSize(entries.slice(-1)) > newestTokens)
    stubs = [...stubs, ...pagesOf(entries, newestTokens, cx.host.tools)];
  const pruned = withStubs(entries, stubs);

  let cutAt = fitFrom(pruned, tailTokens);
  if (spared) {
    // Older turns go whole.
    const turnAt = pruned.findIndex((entry, at) => at >= cutAt && startsTurn(entry));
    if (cutAt > 0) cutAt = turnAt < 0 ? protectedAt : Math.min(turnAt, protectedAt);
  } else if (totalSize(pruned.slice(-1)) <= newestTokens) {
    cutAt = Math.min(cutAt, newest);
  }
  return {
    kind: spared ? "collapse" : "compact",
    cut: entries.slice(0, cutAt),
    kept: pruned.slice(cutAt),
    stubs: stubs.filter((stub) => stub.debt.position >= cutAt),
  };
}
