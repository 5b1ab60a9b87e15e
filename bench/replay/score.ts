import { type ModelMessage, type ModelRequest, messageText, messageTokens } from "../../scripts/rig/model.ts";
import { holds, type Readable, squash } from "./facts.ts";
import type { RecordedStep, Transcript } from "./transcript.ts";

const CACHE_READ = 0.1;
const CACHE_WRITE = 1.25;
const ANTHROPIC_READ = 0.05;
const SHORTEST_REQUEST = 20;
/** The host closes each request with a note that it removes from the next one. */
const HOST_NOTE = "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>";

export interface Score {
  /** Input tokens, with the prefix shared with the previous request billed at 0.1 and the rest at 1.25. */
  billed: number;
  tokens: number;
  /** Percent of steps that had every needed fact in view. */
  intact: number;
  /** Percent of earlier user messages that were in view. */
  user: number;
  /** Percent of the needed paths, and of the texts that edits replace, that were in view. */
  path: number;
  edit: number;
  /** Steps that lacked a fact, by its kind. */
  missed: Record<string, number>;
  cacheBreaks: number;
  overflows: number;
  /** For any other reason, such as a stale signature. */
  refused: number;
  /** The net saving in `chela report`. */
  reported?: number;
  badPairing: number;
  /** Summaries and memory flushes. */
  hostCalls: number;
  failedTurns: number;
  lostSteps: number;
  /** The gateway's memory at every hundredth call since it started. */
  memory?: MemorySample[];
}

export interface MemorySample {
  calls: number;
  rssMb: number;
  heapMb: number;
}

interface View extends Readable {
  tokens: number;
  openings?: number[];
}

/** Requests that the host or a plugin makes for its own ends have no recorded answer. */
export function kindOf({ messages, tools }: ModelRequest): "agent" | "summary" | "flush" {
  if (tools.length === 0) return "summary";
  const tail = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
  const flushes = tail.some(({ role, text }) => role === "user" && text.includes("Pre-compaction memory flush"));
  return flushes ? "flush" : "agent";
}

export function hasBadPairing(messages: readonly ModelMessage[]): boolean {
  const seen = new Set<string>();
  const open = new Set<string | undefined>();
  for (const { role, toolCallId, toolCalls } of messages) {
    if (role === "toolResult" ? !open.delete(toolCallId) : open.size > 0) return true;
    for (const { id } of toolCalls) {
      if (seen.has(id)) return true;
      seen.add(id);
      open.add(id);
    }
  }
  return open.size > 0;
}

/** Scores the requests of one transcript as they arrive. A refused one is not billed; its step counts on the retry. */
export class Meter {
  failedTurns = 0;
  readonly #transcript: Transcript;
  readonly #unreached: Set<RecordedStep>;
  readonly #sums = { billed: 0, tokens: 0, cacheBreaks: 0, overflows: 0, refused: 0, badPairing: 0, hostCalls: 0 };
  readonly #shares = {
    intact: { kept: 0, of: 0 },
    user: { kept: 0, of: 0 },
    path: { kept: 0, of: 0 },
    edit: { kept: 0, of: 0 },
  };
  readonly #missed: Record<string, number> = {};
  /** Messages that a provider would see as equal share one view. */
  readonly #views = new Map<string, View>();
  readonly #viewsByObject = new WeakMap<ModelMessage, View>();
  #previous: View[] = [];

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
    this.#unreached = new Set(transcript.turns.flatMap((turn) => turn.steps));
  }

  add(request: ModelRequest, step?: RecordedStep): void {
    const sums = this.#sums;
    if (request.overflow) return void sums.overflows++;
    if (request.refused) return void sums.refused++;
    const tools: ModelMessage = { role: "system", text: JSON.stringify(request.tools), toolCalls: [] };
    const views = [...(request.tools.length > 0 ? [tools] : []), ...request.messages].map((each) => this.#view(each));
    // That server has a cache of its own, with breakpoints and a look-back.
    const usage = request.api === "anthropic-messages" && request.usage;
    let shared = 0;
    while (shared < views.length && views[shared] === this.#previous[shared]) shared++;
    for (const [i, { tokens }] of views.entries()) {
      sums.tokens += tokens;
      if (!usage) sums.billed += tokens * (i < shared ? CACHE_READ : CACHE_WRITE);
    }
    if (usage) sums.billed += usage.input + usage.cacheRead * ANTHROPIC_READ + usage.cacheWrite * CACHE_WRITE;
    if (kindOf(request) !== "agent") return void sums.hostCalls++;
    if (shared < this.#previous.length) sums.cacheBreaks++;
    this.#previous = views.at(-1)?.text.startsWith(HOST_NOTE) ? views.slice(0, -1) : views;
    const malformed = hasBadPairing(request.messages);
    if (malformed) sums.badPairing++;
    if (step) this.#recall(step, malformed ? [] : views);
  }

  /** A step that was never reached retains nothing. */
  finish(): Score {
    const lostSteps = this.#unreached.size;
    for (const step of this.#unreached) this.#recall(step, []);
    const percent = ({ kept, of }: { kept: number; of: number }): number => (of ? (100 * kept) / of : 100);
    const { intact, user, path, edit } = this.#shares;
    const rest = { missed: this.#missed, failedTurns: this.failedTurns, lostSteps };
    return {
      ...this.#sums,
      intact: percent(intact),
      user: percent(user),
      path: percent(path),
      edit: percent(edit),
      ...rest,
    };
  }

  #view(message: ModelMessage): View {
    const known = this.#viewsByObject.get(message);
    if (known) return known;
    const text = messageText(message);
    const key = [message.role, message.toolCallId, ...message.toolCalls.map(({ id }) => id), text].join("\0");
    const view = this.#views.get(key) ?? { text, tokens: messageTokens(message) };
    this.#views.set(key, view);
    this.#viewsByObject.set(message, view);
    return view;
  }

  #recall(step: RecordedStep, views: View[]): void {
    this.#unreached.delete(step);
    const { intact, user } = this.#shares;
    const missing = step.facts.filter(({ kind, parts }) => !parts.every((part) => holds(views, kind, part)));
    for (const kind of new Set(missing.map((fact) => fact.kind))) this.#missed[kind] = (this.#missed[kind] ?? 0) + 1;
    for (const fact of step.facts) {
      if (fact.kind === "identifier") continue;
      this.#shares[fact.kind].of++;
      if (!missing.includes(fact)) this.#shares[fact.kind].kept++;
    }
    if (step.facts.length > 0) {
      intact.of++;
      if (missing.length === 0) intact.kept++;
    }
    const present = new Set(views.flatMap((view) => this.#openingsIn(view)));
    for (const [i, opening] of this.#transcript.openings.slice(0, step.userCount).entries()) {
      if (opening.length < SHORTEST_REQUEST) continue;
      user.of++;
      if (present.has(i)) user.kept++;
    }
  }

  #openingsIn(view: View): number[] {
    if (!view.openings) {
      const text = squash(view.text);
      view.openings = this.#transcript.openings.flatMap((opening, i) => (text.includes(opening) ? [i] : []));
    }
    return view.openings;
  }
}

/** Counts are summed, and percentages are the mean over transcripts. */
export function pool(scores: readonly Score[]): Score {
  const sum = (name: Exclude<keyof Score, "missed" | "memory">): number =>
    scores.reduce((total, score) => total + (score[name] ?? 0), 0);
  const missed: Record<string, number> = {};
  for (const [kind, count] of scores.flatMap((score) => Object.entries(score.missed)))
    missed[kind] = (missed[kind] ?? 0) + count;
  return {
    billed: sum("billed"),
    tokens: sum("tokens"),
    intact: sum("intact") / scores.length,
    user: sum("user") / scores.length,
    path: sum("path") / scores.length,
    edit: sum("edit") / scores.length,
    missed,
    cacheBreaks: sum("cacheBreaks"),
    overflows: sum("overflows"),
    refused: sum("refused"),
    reported: sum("reported"),
    badPairing: sum("badPairing"),
    hostCalls: sum("hostCalls"),
    failedTurns: sum("failedTurns"),
    lostSteps: sum("lostSteps"),
    memory: scores.flatMap((score) => score.memory ?? []),
  };
}

export function describeScore(name: string, score: Score): string {
  const { billed, intact, user, missed, path: _path, edit: _edit, tokens: _tokens, memory: _memory, ...counts } = score;
  const rest = Object.entries({ ...counts, ...missed }).flatMap(([key, count]) => (count ? `${key} ${count}` : []));
  return `${name}: billed ${(billed / 1e6).toFixed(2)} M, intact ${intact.toFixed(1)}, user ${user.toFixed(1)}, ${rest.join(", ")}`;
}
