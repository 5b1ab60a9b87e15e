// What each model call would have cost without Chela.
import {
  type CallRow,
  CONSTANT,
  type OwnEngine,
  type SavingRow,
  SKIPPED,
  type Slots,
  USUAL_CACHE,
} from "../../../../core/sdk.ts";

/** A prompt that falls below this share of the last one, without a step of Chela's, was compacted by the host. */
const COMPACTED_SHARE = 0.6;

export type Rows = { calls: CallRow[]; savings: SavingRow[] };

type Occasion = Pick<CallRow, "at" | "agentId" | "sessionKey" | "origin" | "jobId" | "inputPriceUsd">;

/** What one saving, or one cost, was worth in one model call, in tokens at the full input price. */
export interface Effect {
  /** The call, or the heartbeat that made none. */
  call: Occasion;
  cause: SavingRow["cause"];
  tool: string | null;
  tokens: number;
}

/** One change in the size of a session's requests that is still in force. */
type Standing = Omit<Effect, "call"> & { isConstant: boolean };

const keyOf = (cause: Effect["cause"], tool: string | null, isConstant: boolean): string =>
  `${cause} ${tool} ${isConstant}`;
const HISTORY = keyOf("history", null, false);

/** `carried` is the price of text that the last request had too. */
type Prices = { read: number; write: number; carried: number };

const isStep = ({ cause, kind }: SavingRow): boolean => cause === "history" && kind !== "page";

/** Follows one session as the host alone would have run it. */
class Unaided {
  readonly #emit: (effect: Effect) => void;
  readonly #engine: OwnEngine;
  readonly #standing = new Map<string, Standing>();
  /** Heartbeats have other tools than people's turns, and so a cache of their own. */
  readonly #lastAt = new Map<string, number>();
  /** What the running heartbeat's small view leaves out. */
  #unseen = 0;
  #hasSteps = false;
  #lastPrompt = 0;
  #smallestPrompt = Infinity;
  #lastRun: string | null = null;
  /** Of the last request, as the host would have sent it. */
  #lastSize = 0;

  constructor(engine: OwnEngine, emit: (effect: Effect) => void) {
    this.#engine = engine;
    this.#emit = emit;
  }

  /** `like` is the session's nearest call, which has the prices. */
  skipped({ at, agentId, sessionKey, tokens }: SavingRow, like?: CallRow): void {
    const call = {
      at,
      agentId,
      sessionKey,
      origin: "heartbeat",
      jobId: null,
      inputPriceUsd: like?.inputPriceUsd ?? null,
    } as const;
    const most = like?.windowTokens ? this.#engine.compaction(like.windowTokens).at : Infinity;
    const { carried } = this.#prices(call, like);
    this.#emit({ call, cause: "heartbeat", tool: null, tokens: Math.min(most, tokens + this.#extra) * carried });
  }

  called(call: CallRow, fresh: readonly SavingRow[]): void {
    const { read, write, carried } = this.#prices(call, call);
    const emit = (cause: Effect["cause"], tokens: number, tool: string | null = null): void =>
      this.#emit({ call, cause, tool, tokens });
    const views = fresh.filter(({ cause }) => cause === "heartbeat");
    this.#unseen = call.origin === "heartbeat" ? (views.at(-1)?.tokens ?? this.#unseen) : 0;
    if (this.#unseen) emit("heartbeat", this.#unseen * carried);

    const prompt = call.promptTokens + this.#unseen;
    const isShortened = fresh.some(isStep);
    this.#hasSteps ||= isShortened;
    // Without a window there is no telling when the host would have compacted, so each step stands for that too.
    if (isShortened ? !call.windowTokens : !this.#hasSteps && prompt < this.#lastPrompt * COMPACTED_SHARE)
      this.#forget();
    this.#lastPrompt = prompt;
    this.#smallestPrompt = Math.min(this.#smallestPrompt, prompt);
    for (const { cause, tool, tokens } of this.#standing.values()) emit(cause, tokens * carried, tool);

    for (const saving of fresh.filter((each) => !views.includes(each))) {
      const { cause, kind, tokens } = saving;
      const isConstant = kind === CONSTANT;
      const [key, tool] = [keyOf(cause, saving.tool, isConstant), isConstant ? null : saving.tool];
      // A restart records the constant text again, and it is still there only once.
      if (isConstant && this.#standing.has(key)) continue;
      emit(cause, tokens * (cause === "cache-rewrite" ? write - read : isStep(saving) ? carried : write), tool);
      if (cause !== "cache-rewrite")
        this.#standing.set(key, { cause, tool, isConstant, tokens: tokens + (this.#standing.get(key)?.tokens ?? 0) });
    }

    if (call.windowTokens) emit("history", this.#followHost(call, prompt, call.windowTokens, { read, write, carried }));
  }

  /** What the host's own engine would have spent on making room, less what that would have spared this call. */
  #followHost(call: CallRow, prompt: number, windowTokens: number, { read, write, carried }: Prices): number {
    const beginsTurn = call.runId !== this.#lastRun;
    this.#lastRun = call.runId;
    let [size, cost] = [prompt + this.#extra, 0];
    // Until Chela's first step, the host's engine may be the one that really runs.
    if (this.#hasSteps && beginsTurn) {
      const { dropped, flushes } = this.#engine.beginTurn(windowTokens);
      if (flushes) cost += size * write;
      const history = size - this.#smallestPrompt;
      const kept = Math.max(0, history - dropped);
      if (kept < history) {
        // What is left begins differently, so none of it is in the cache.
        cost += kept * write - history * carried;
        this.#lastSize -= history - kept;
        size = this.#resize(prompt, kept, kept / history);
      }
    }
    this.#engine.store(Math.max(0, size - Math.max(this.#lastSize, this.#smallestPrompt)));
    const { at, kept } = this.#engine.compaction(windowTokens);
    // Within a turn it waits for the provider's refusal, and then makes no flush.
    if (this.#hasSteps && size > Math.max(beginsTurn ? at : windowTokens, this.#smallestPrompt + kept)) {
      if (this.#engine.compact(kept).flushes && beginsTurn) cost += size * write;
      // The host has a model read what it drops, and writes the rest to the cache again.
      cost += size - this.#smallestPrompt - kept + kept * (write - read);
      size = this.#resize(prompt, kept, 0);
    }
    this.#lastSize = size;
    return cost;
  }

  /** From now on the host would carry `history`, with this share of what Chela shortened in it. */
  #resize(prompt: number, history: number, share: number): number {
    const size = this.#smallestPrompt + history;
    this.#standing.delete(HISTORY);
    for (const each of this.#standing.values()) if (!each.isConstant) each.tokens *= share;
    const tokens = size - prompt - this.#extra;
    this.#standing.set(HISTORY, { cause: "history", tool: null, isConstant: false, tokens });
    return size;
  }

  get #extra(): number {
    return [...this.#standing.values()].reduce((sum, each) => sum + (each.cause === "observed" ? 0 : each.tokens), 0);
  }

  #forget(): void {
    for (const [key, { isConstant }] of this.#standing) if (!isConstant) this.#standing.delete(key);
  }

  #prices({ at, origin }: Occasion, terms?: CallRow): Prices {
    const [read, write] = [terms?.readShare ?? USUAL_CACHE.read, terms?.writeShare ?? USUAL_CACHE.write];
    const cache = `${origin === "heartbeat"} ${terms?.model}`;
    const isWarm = at - (this.#lastAt.get(cache) ?? -Infinity) < (terms?.cacheMs ?? USUAL_CACHE.lifetimeMs);
    this.#lastAt.set(cache, at);
    return { read, write, carried: isWarm ? read : write };
  }
}

/**
 * Text costs a cache write when a model first reads it, a read in each later call, and a write again once the cache has
 * expired. So does text that Chela kept out, or added. A change that no model call followed counts for nothing.
 */
export function eachEffect(
  { calls, savings }: Rows,
  slots: Pick<Slots, "ownEngine">,
  emit: (effect: Effect) => void,
): void {
  const callsOf = Map.groupBy(calls, ({ sessionId }) => sessionId);
  const lastOf = new Map(calls.map((call) => [call.agentId, call]));
  for (const [sessionId, own] of Map.groupBy(savings, (saving) => saving.sessionId)) {
    const session = new Unaided(slots.ownEngine(), emit);
    let [next, last] = [0, undefined as CallRow | undefined];
    for (const call of [...(callsOf.get(sessionId) ?? []), undefined]) {
      const fresh: SavingRow[] = [];
      for (let saving = own[next]; saving && saving.at <= (call?.at ?? Infinity); saving = own[++next]) {
        if (saving.kind === SKIPPED) session.skipped(saving, last ?? call ?? lastOf.get(saving.agentId));
        else fresh.push(saving);
      }
      if (call) session.called(call, fresh);
      last = call;
    }
  }
}
