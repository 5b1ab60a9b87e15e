/**
 * The keys, after the prefix:
 * - `bytes:HASH`, and their sum in `total`
 * - `used`, `idle` (only ended sessions hold them) and `evicted`: hashes by time
 * - `holders:HASH`: holders as JSON, by claim; `live:HASH`: the claims of sessions that have not ended
 * - `held:OWNER`: one conversation's claims, in the order of arrival
 *
 * An owner is a gateway and a session key. A claim is the JSON of `[owner, sessionId, hash]`.
 */
const HELPERS = `
local function dropBytes(hash)
  redis.call('INCRBY', P..'total', 0 - redis.call('STRLEN', P..'bytes:'..hash))
  redis.call('DEL', P..'bytes:'..hash)
  redis.call('ZREM', P..'used', hash)
  redis.call('ZREM', P..'idle', hash)
end
local function evict(hash, now)
  dropBytes(hash)
  redis.call('ZADD', P..'evicted', now, hash)
end
local function release(hash, claim)
  redis.call('SREM', P..'live:'..hash, claim)
  local usedAt = redis.call('ZSCORE', P..'used', hash)
  if usedAt and redis.call('EXISTS', P..'live:'..hash) == 0 then redis.call('ZADD', P..'idle', usedAt, hash) end
end
local function hashOf(claim) return string.match(claim, '"([^"]*)"%]$') end
`;

/** Redis rolls nothing back, so the evictions are chosen before anything is written. Returns 0 when there is no room. */
export const PUT = `${HELPERS}
local maxBytes, capacity, now = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]
local bytes, count = tonumber(redis.call('GET', P..'total') or 0), redis.call('ZCARD', P..'used')
local fresh, victims, place = {}, {}, 0
for i = 4, #ARGV, 5 do
  if not fresh[ARGV[i]] and redis.call('EXISTS', P..'bytes:'..ARGV[i]) == 0 then
    bytes, count = bytes + #ARGV[i + 4], count + 1
  end
  fresh[ARGV[i]] = true
end
while bytes > maxBytes or (capacity > 0 and count > capacity) do
  local hash = redis.call('ZRANGE', P..(capacity > 0 and 'used' or 'idle'), place, place)[1]
  if not hash then return 0 end
  if not fresh[hash] then
    victims[#victims + 1] = hash
    bytes, count = bytes - redis.call('STRLEN', P..'bytes:'..hash), count - 1
  end
  place = place + 1
end
for i = 4, #ARGV, 5 do
  local hash, owner, claim = ARGV[i], ARGV[i + 1], ARGV[i + 2]
  if redis.call('SETNX', P..'bytes:'..hash, ARGV[i + 4]) == 1 then redis.call('INCRBY', P..'total', #ARGV[i + 4]) end
  redis.call('ZADD', P..'used', now, hash)
  redis.call('ZREM', P..'idle', hash)
  redis.call('ZREM', P..'evicted', hash)
  redis.call('HSET', P..'holders:'..hash, claim, ARGV[i + 3])
  redis.call('SADD', P..'live:'..hash, claim)
  redis.call('ZADD', P..'held:'..owner, redis.call('INCR', P..'arrivals'), claim)
end
for _, hash in ipairs(victims) do evict(hash, now) end
return 1`;

export const GET = `
return {
  redis.call('HVALS', P..'holders:'..ARGV[1]),
  redis.call('ZSCORE', P..'evicted', ARGV[1]) or '',
  redis.call('GET', P..'bytes:'..ARGV[1]),
}`;

export const HELD_BY = `${HELPERS}
local holders = {}
for _, claim in ipairs(redis.call('ZREVRANGE', P..'held:'..ARGV[1], 0, -1)) do
  holders[#holders + 1] = redis.call('HGET', P..'holders:'..hashOf(claim), claim) or nil
end
return holders`;

/** The second argument is how the transcript's claims start. */
export const END = `${HELPERS}
for _, claim in ipairs(redis.call('ZRANGE', P..'held:'..ARGV[1], 0, -1)) do
  if string.sub(claim, 1, #ARGV[2]) == ARGV[2] then release(hashOf(claim), claim) end
end`;

export const FORGET = `${HELPERS}
for _, claim in ipairs(redis.call('ZRANGE', P..'held:'..ARGV[1], 0, -1)) do
  local hash = hashOf(claim)
  redis.call('HDEL', P..'holders:'..hash, claim)
  release(hash, claim)
  if redis.call('EXISTS', P..'holders:'..hash) == 0 then
    dropBytes(hash)
    redis.call('ZREM', P..'evicted', hash)
  end
end
redis.call('DEL', P..'held:'..ARGV[1])`;

export const PRUNE = `${HELPERS}
for _, hash in ipairs(redis.call('ZRANGEBYSCORE', P..'used', '-inf', '('..ARGV[2])) do evict(hash, ARGV[1]) end
for _, hash in ipairs(redis.call('ZRANGEBYSCORE', P..'evicted', '-inf', '('..ARGV[3])) do
  for _, claim in ipairs(redis.call('HKEYS', P..'holders:'..hash)) do
    redis.call('ZREM', P..'held:'..cjson.decode(claim)[1], claim)
  end
  redis.call('DEL', P..'holders:'..hash, P..'live:'..hash)
  redis.call('ZREM', P..'evicted', hash)
end`;

export const SIZE = `return { redis.call('ZCARD', P..'used'), tonumber(redis.call('GET', P..'total') or 0) }`;
