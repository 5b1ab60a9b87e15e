import { randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { messageOf, REDIS_DOWN } from "../../lib/errors.ts";
import { lazy } from "../../lib/lazy.ts";
import { redisSettings } from "../settings/core-tables.ts";
import type { Settings } from "../settings/settings.ts";

const driver = lazy(() => import("ioredis"));

const TIMEOUT_MS = 5000;
/** Once Redis is known to be down, a caller waits only this long for it to be back. */
const RETRY_PATIENCE_MS = 250;

export interface RedisPlace {
  url: string;
  prefix: string;
  /** Tells this gateway's sessions and spending from the others'. */
  gateway: string;
}

/** A connection that opens on use and never keeps a process alive. Nothing is queued while Redis is down. */
export class RedisLink {
  readonly place: RedisPlace;
  #client?: Redis;
  #opening?: Promise<Redis>;
  #problem?: unknown;

  constructor(place: RedisPlace) {
    this.place = place;
  }

  /** Host and port, without the password. */
  get address(): string {
    return URL.parse(this.place.url)?.host ?? "redis.url";
  }

  async run<T>(work: (client: Redis) => Promise<T>): Promise<T> {
    const client = await this.#ready();
    try {
      return await work(client);
    } catch (cause) {
      if ((cause as Error).name === "ReplyError")
        throw new Error(`Redis at ${this.address} refused: ${messageOf(cause)}`, { cause });
      this.#problem = cause;
      if (this.#client === client) this.close();
      throw this.#unreachable();
    }
  }

  /** Runs a script, which is atomic. It sees the start of its keys as `P`, and the arguments as `ARGV`. */
  script<T>(
    area: string,
    lua: string,
    args: (string | number | Buffer)[],
    reply: "text" | "bytes" = "text",
  ): Promise<T> {
    const all = [`local P = table.remove(ARGV, 1)\n${lua}`, 0, `${this.place.prefix}:${area}:`, ...args];
    return this.run(
      (client) => (reply === "text" ? client.call("eval", all) : client.callBuffer("eval", all)) as Promise<T>,
    );
  }

  close(): void {
    this.#client?.disconnect();
    this.#client = undefined;
  }

  async #ready(): Promise<Redis> {
    if (this.#client?.status === "ready" && this.#client.stream.writable) return this.#client;
    this.#opening ??= this.#open().finally(() => {
      this.#opening = undefined;
    });
    const patience = this.#problem ? [sleep(RETRY_PATIENCE_MS, undefined, { ref: false })] : [];
    const client = await Promise.race([this.#opening.catch(() => undefined), ...patience]);
    if (!client) throw this.#unreachable();
    return client;
  }

  async #open(): Promise<Redis> {
    const { Redis } = await driver();
    let client: Redis | undefined;
    let reported: unknown;
    try {
      if (!URL.canParse(this.place.url)) throw new Error("it is not a URL such as redis://host:6379");
      client = new Redis(this.place.url, {
        ...{ lazyConnect: true, enableOfflineQueue: false, retryStrategy: null, disconnectTimeout: 0 },
        ...{ connectTimeout: TIMEOUT_MS, commandTimeout: TIMEOUT_MS },
      }).on("error", (error) => {
        reported ??= error;
      });
      await client.connect();
      // A database that cannot be selected is only reported, and the data would go to another one.
      if (reported) throw reported;
      client.stream.unref();
      this.#problem = undefined;
      this.#client = client;
      return client;
    } catch (error) {
      client?.disconnect();
      this.#problem = reported ?? error;
      throw error;
    }
  }

  #unreachable(): Error {
    const cause = this.#problem;
    const message = `Redis at ${this.address} cannot be reached (${messageOf(cause)}). Try again when it is back.`;
    return Object.assign(new Error(message, { cause }), { code: REDIS_DOWN });
  }
}

/** Kept with the data, because a container's host name changes. */
function gatewayId(dataDir: string): string {
  const path = join(dataDir, "gateway-id");
  if (!existsSync(path)) {
    const id = randomBytes(8).toString("hex");
    const draft = `${path}.${id}`;
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    writeFileSync(draft, id, { flush: true });
    try {
      linkSync(draft, path);
    } catch (error) {
      if (!existsSync(path)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(path, "utf8").trim();
}

/** Nothing without `redis.url`. */
export function linkFor(settings: Settings, dataDir: string): RedisLink | undefined {
  const { url, prefix } = settings.get(redisSettings);
  return url ? new RedisLink({ url, prefix, gateway: gatewayId(dataDir) }) : undefined;
}
