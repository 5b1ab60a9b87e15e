import { type ModelRequest, messageTokens, promptTokens, type Reply, type Usage } from "../messages.ts";
import { digestOf } from "./wire.ts";

const SMALLEST_CACHED = 1024;
const LIFETIME_MS = 300_000;

/** Caching without markers: the longest run of opening messages that a recent request had too. */
export class PrefixCache {
  readonly #until = new Map<string, number>();

  bill({ model, tools, messages, tokens }: ModelRequest, reply: Reply, now: number): Usage {
    let [key, covered, cacheRead] = [digestOf([model, tools]), promptTokens({ tools, messages: [] }), 0];
    for (const message of messages) {
      key = digestOf([key, message]);
      covered += promptTokens({ tools: [], messages: [message] });
      if (covered >= SMALLEST_CACHED && (this.#until.get(key) ?? 0) > now) cacheRead = covered;
      this.#until.set(key, now + LIFETIME_MS);
    }
    return { input: tokens - cacheRead, cacheRead, cacheWrite: 0, output: messageTokens(reply) };
  }
}
