// The door for extensions that serve HTTP.
import { hash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { readLimited } from "./lib/read-limited.ts";
import { decodeText } from "./lib/text/decode.ts";

/** A request that is answered with this status and message. */
export class Refusal extends Error {
  override name = "Refusal";
  readonly status: 400 | 401 | 403 | 404 | 409 | 413 | 426 | 429 | 502 | 503;

  constructor(status: Refusal["status"], message: string) {
    super(message);
    this.status = status;
  }
}

/** Nothing when it is over the limit. The connection stays open, so that the refusal can be sent. */
export async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer | undefined> {
  if (Number(request.headers["content-length"]) > maxBytes) return undefined;
  return readLimited(request.iterator({ destroyOnReturn: false }), maxBytes);
}

/** A byte-order mark is let through, because Windows tools save files with one. */
export function parseBody(body: Buffer | undefined): unknown {
  try {
    return JSON.parse(decodeText(body ?? Buffer.of()));
  } catch {
    throw new Refusal(400, "The body is not JSON in UTF-8.");
  }
}

/** In constant time, also when the lengths differ. */
export function isSameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", expected, "buffer"));
}

export function httpUrl(host: string, port: number): string {
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
}
