import type { RedisLink } from "../../../../core/sdk.ts";
import type { Change, Range, Row, Store } from "../storage/store.ts";

const AREA = "team";

// Ranks travel as text, because Lua would round them to 14 digits.
const LIST = `
local shelf, upTo, limit, prefix = P..'shelf:'..ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4]
local page, offset, rows = prefix == '' and limit or 500, 0, {}
repeat
  local found = ARGV[5] == 'highest'
    and redis.call('ZREVRANGEBYSCORE', shelf, upTo, '-inf', 'WITHSCORES', 'LIMIT', offset, page)
    or redis.call('ZRANGEBYSCORE', shelf, '-inf', upTo, 'WITHSCORES', 'LIMIT', offset, page)
  for i = 1, #found, 2 do
    if #rows == limit then return rows end
    if string.sub(found[i], 1, #prefix) == prefix then
      rows[#rows + 1] = { found[i], redis.call('HGET', P..'records', found[i]), found[i + 1] }
    end
  end
  offset = offset + page
until prefix == '' or #found < 2 * page
return rows`;

// Four arguments for a change. A value has "=" before it, so that an empty string can stand for none.
const COMMIT = `
for i = 1, #ARGV, 4 do
  local value = redis.call('HGET', P..'records', ARGV[i])
  if (value and '='..value or '') ~= ARGV[i + 1] then return 0 end
end
for i = 1, #ARGV, 4 do
  local key, value, shelves = ARGV[i], ARGV[i + 2], ARGV[i + 3]
  if value ~= 'keep' then
    local before, after = cjson.decode(redis.call('HGET', P..'places', key) or '{}'), cjson.decode(shelves)
    if value == '' then
      redis.call('HDEL', P..'records', key)
      redis.call('HDEL', P..'places', key)
    else
      redis.call('HSET', P..'records', key, string.sub(value, 2))
      redis.call('HSET', P..'places', key, shelves)
    end
    for shelf in pairs(before) do
      if not after[shelf] then redis.call('ZREM', P..'shelf:'..shelf, key) end
    end
    for shelf, rank in pairs(after) do
      if before[shelf] ~= rank then redis.call('ZADD', P..'shelf:'..shelf, rank, key) end
    end
  end
end
return 1`;

const marked = (value?: string): string => (value === undefined ? "" : `=${value}`);
const scoreOf = (rank: number): string => String(rank).replace("Infinity", "inf");

/** Records are one hash, and each shelf is a sorted set. A commit is one script, which Redis runs alone. */
export class RedisStore implements Store {
  readonly #link: RedisLink;
  readonly #committed?: (changes: readonly Change[]) => unknown;

  constructor(link: RedisLink, committed?: (changes: readonly Change[]) => unknown) {
    this.#link = link;
    this.#committed = committed;
  }

  async get(key: string): Promise<string | undefined> {
    const records = `${this.#link.place.prefix}:${AREA}:records`;
    return (await this.#link.run((client) => client.hget(records, key))) ?? undefined;
  }

  async list(
    shelf: string,
    { upTo = Infinity, limit = Infinity, prefix = "", highestFirst }: Range = {},
  ): Promise<Row[]> {
    const args = [shelf, scoreOf(upTo), limit === Infinity ? -1 : limit, prefix, highestFirst ? "highest" : "lowest"];
    const rows = await this.#link.script<[string, string, string][]>(AREA, LIST, args);
    return rows.map(([key, value, score]) => ({ key, value, rank: Number(score.replace("inf", "Infinity")) }));
  }

  async commit(changes: readonly Change[]): Promise<boolean> {
    const args = changes.flatMap(({ key, expected, next }) => {
      const scores = Object.entries(next?.shelves ?? {}).map(([shelf, rank]) => [shelf.toWellFormed(), scoreOf(rank)]);
      return [
        key,
        marked(expected),
        next === undefined ? "keep" : marked(next?.value),
        JSON.stringify(Object.fromEntries(scores)),
      ];
    });
    const isApplied = (await this.#link.script(AREA, COMMIT, args)) === 1;
    if (isApplied) await this.#committed?.(changes);
    return isApplied;
  }
}
