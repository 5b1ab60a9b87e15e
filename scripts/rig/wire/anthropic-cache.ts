import { promptTokens, type Usage } from "../messages.ts";
import { type Block, type Body, blocksOf, messagesOf, plain, toolOf, turnsOf } from "./anthropic-blocks.ts";
import { digestOf } from "./wire.ts";

const LOOK_BACK = 20;
const SMALLEST_CACHED = 1024;
const LIFETIME_MS = { "5m": 300_000, "1h": 3_600_000 };

type Ttl = keyof typeof LIFETIME_MS;

/** The request up to the end of one block. */
interface Prefix {
  key: string;
  tokens: number;
  /** A run of calls is one position, and so is a run of results. */
  position: number;
  /** Set at a breakpoint. */
  ttl?: Ttl;
}

export function marksOf(block: Block): Ttl[] {
  const own = block.cache_control ? [block.cache_control.ttl ?? "5m"] : [];
  return [...blocksOf(block.content).flatMap(marksOf), ...own];
}

function prefixesOf(body: Body, total: number): Prefix[] {
  const sized = (role: Body["messages"][number]["role"], salt: unknown) => (block: Block) => ({
    block,
    salt: [role, salt],
    size: promptTokens({ tools: [], messages: messagesOf(role, [block]) }),
  });
  const parts = [
    ...(body.tools ?? []).map((block) => ({
      block,
      salt: [],
      size: promptTokens({ tools: [toolOf(block)], messages: [] }),
    })),
    ...blocksOf(body.system).map(sized("system", null)),
    // Other thinking settings void the messages, and only those.
    ...turnsOf(body).flatMap(({ role, blocks }) => blocks.map(sized(role, body.thinking))),
  ];
  const whole = parts.reduce((sum, { size }) => sum + size, 0);
  let [key, covered, position] = [body.model, 0, 0];
  return parts.map(({ block, salt, size }, at) => {
    key = digestOf([key, salt, plain(block)]);
    covered += size;
    if (!block.type?.startsWith("tool_") || parts[at - 1]?.block.type !== block.type) position++;
    return { key, position, tokens: Math.round((covered / whole) * total), ttl: marksOf(block).at(-1) };
  });
}

/** Entries are stored at breakpoints alone, are found a little way back from one, and last from their latest use. */
export class BreakpointCache {
  readonly #entries = new Map<string, { ttl: Ttl; until: number }>();

  bill(body: Body, total: number, now: number): Omit<Usage, "output"> & { written: Record<Ttl, number> } {
    const prefixes = prefixesOf(body, total);
    const marks = prefixes.filter(({ ttl, tokens }) => ttl && tokens >= SMALLEST_CACHED);
    const liveTtl = ({ key }: Prefix): Ttl | undefined => {
      const entry = this.#entries.get(key);
      return entry && entry.until > now ? entry.ttl : undefined;
    };
    const isInReach = ({ tokens, position }: Prefix): boolean =>
      marks.some((mark) => mark.tokens >= tokens && mark.position - position < LOOK_BACK);
    const hit = prefixes.findLast((prefix) => liveTtl(prefix) && isInReach(prefix));
    const cacheRead = hit?.tokens ?? 0;
    const written = { "5m": 0, "1h": 0 };
    let covered = cacheRead;
    for (const prefix of hit ? [hit, ...marks] : marks) {
      const ttl = liveTtl(prefix) ?? (prefix.ttl as Ttl);
      this.#entries.set(prefix.key, { ttl, until: now + LIFETIME_MS[ttl] });
      written[ttl] += Math.max(0, prefix.tokens - covered);
      covered = Math.max(covered, prefix.tokens);
    }
    return { input: total - covered, cacheRead, cacheWrite: covered - cacheRead, written };
  }
}
