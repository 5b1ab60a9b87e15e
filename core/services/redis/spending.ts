import { DAY_MS } from "../../lib/time.ts";
import type { Cx } from "../needs.ts";
import { CALLS, LANE } from "../usage.ts";
import type { RedisLink } from "./link.ts";

const EXCHANGE_EVERY_MS = 5000;
/** Every time zone's day starts on a quarter of an hour. */
const SLOT_MS = 900_000;
const KEPT_MS = 32 * DAY_MS;

/** Totals replace earlier ones, so sending them twice is harmless. A new epoch says that Redis lost its data. */
const EXCHANGE = `
redis.call('SET', P..'epoch', ARGV[1], 'NX')
for i = 4, #ARGV, 3 do
  local slot, totals = ARGV[i], ARGV[i + 2]
  if redis.call('HGET', P..'totals', slot) ~= totals then
    redis.call('HSET', P..'totals', slot, totals)
    redis.call('ZADD', P..'changed', redis.call('INCR', P..'version'), slot)
    redis.call('ZADD', P..'times', ARGV[i + 1], slot)
  end
end
for _, slot in ipairs(redis.call('ZRANGEBYSCORE', P..'times', '-inf', '('..ARGV[3])) do
  redis.call('HDEL', P..'totals', slot)
  redis.call('ZREM', P..'changed', slot)
  redis.call('ZREM', P..'times', slot)
end
local reply = { redis.call('GET', P..'epoch'), redis.call('GET', P..'version') or '0' }
for _, slot in ipairs(redis.call('ZRANGEBYSCORE', P..'changed', '('..ARGV[2], '+inf')) do
  reply[#reply + 1] = redis.call('HGET', P..'totals', slot)
end
return reply`;

type Slot = { gateway: string; lane: string; at: number; calls: number; tokens: number; usd: number; unpriced: number };

/** Tells the other gateways what this one spent, and keeps what they spent in SQLite, where budgets read it. */
export class SpendingExchange {
  readonly #cx: Cx<"db" | "usage">;
  readonly #link: RedisLink;
  #last?: { epoch: string; version: string; at: number };

  constructor(cx: Cx<"db" | "usage">, link: RedisLink) {
    this.#cx = cx;
    this.#link = link;
  }

  async run(): Promise<void> {
    const { db } = this.#cx;
    const { gateway } = this.#link.place;
    const [now, last] = [this.#cx.now(), this.#last];
    const oldest = now - KEPT_MS;
    const own = db.all<Slot>(
      `SELECT @gateway AS gateway, ${LANE} AS lane, at / ${SLOT_MS} * ${SLOT_MS} AS at, count(*) AS calls,
         total(input + output + cache_read + cache_write) AS tokens, total(cost_usd) AS usd,
         count(*) - count(cost_usd) AS unpriced FROM ${CALLS} AS made WHERE made.at >= @since GROUP BY 2, 3`,
      // One slot further back, for calls that another process wrote late.
      { gateway, waiting: this.#cx.usage.waiting, since: (Math.floor((last?.at ?? oldest) / SLOT_MS) - 1) * SLOT_MS },
    );
    const [epoch, version, ...changed] = await this.#link.script<[string, string, ...string[]]>("usage", EXCHANGE, [
      ...[crypto.randomUUID(), last?.version ?? 0, oldest],
      ...own.flatMap((slot) => [`${gateway} ${slot.lane} ${slot.at}`, slot.at, JSON.stringify(slot)]),
    ]);
    const others = changed.map((text): Slot => JSON.parse(text)).filter((slot) => slot.gateway !== gateway);
    if (others.length > 0)
      await db.write(() => {
        db.run("DELETE FROM core_usage_elsewhere WHERE at < ?", oldest);
        for (const slot of others)
          db.run(
            "REPLACE INTO core_usage_elsewhere VALUES (@at, @lane, @gateway, @calls, @tokens, @usd, @unpriced)",
            slot,
          );
      });
    const lostData = last && (last.epoch !== epoch || Number(version) < Number(last.version));
    this.#last = lostData ? undefined : { epoch, version, at: now };
  }
}

/** Returns how to stop. */
export function keepExchanging(cx: Cx<"db" | "usage">, link: RedisLink): () => Promise<void> {
  const exchange = new SpendingExchange(cx, link);
  let running: Promise<unknown> | undefined;
  const run = (): Promise<unknown> => {
    running ??= cx.faults
      .as("redis")
      .contain(() => exchange.run())
      .finally(() => {
        running = undefined;
      });
    return running;
  };
  void run();
  const timer = setInterval(run, EXCHANGE_EVERY_MS).unref();
  return async () => {
    clearInterval(timer);
    await run();
  };
}
