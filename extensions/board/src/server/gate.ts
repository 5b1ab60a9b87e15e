// What every request passes before a route sees it.

import { isIP } from "node:net";
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";
import { LRUCache } from "lru-cache";
import { Refusal } from "../../../../core/http.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { boardSettings } from "../settings.ts";
import { type Caller, callerOf } from "./access.ts";

export interface Env {
  Bindings: HttpBindings;
  /** `key` is empty unless it is valid. */
  Variables: { caller: Caller; key: string };
}

const MINUTE_MS = 60_000;
const REMEMBERED_ADDRESSES = 10_000;
const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cache-control": "no-store",
  vary: "origin",
};

/** Against DNS rebinding, which needs a name: an address cannot be made to point elsewhere. */
function isOwnHost(header: string, allowed: (string | undefined)[]): boolean {
  const name = URL.parse(`http://${header}`)?.hostname ?? "";
  return isIP(name.replace(/^\[|\]$/g, "")) !== 0 || name === "localhost" || allowed.includes(name);
}

export function gate(cx: Cx<"dataDir">): MiddlewareHandler<Env> {
  const windows = new LRUCache<string, { until: number; requests: number }>({ max: REMEMBERED_ADDRESSES });
  return async (c, next) => {
    const { host, publicUrl, corsOrigins, requestsPerMinute } = cx.settings.get(boardSettings);
    const { incoming, outgoing } = c.env;
    // Set on the raw response, which streams write to directly.
    outgoing.setHeaders(new Map(Object.entries(HEADERS)));
    if (!isOwnHost(incoming.headers.host ?? "", [host, URL.parse(publicUrl ?? "")?.hostname]))
      throw new Refusal(403, "This host name is not the board's. Set board.publicUrl to serve under it.");
    if (!c.req.path.startsWith("/api/")) return next();

    const isPublic = c.req.path.startsWith("/api/public/");
    const origin = c.req.header("origin");
    if (isPublic && origin && corsOrigins.includes(origin)) {
      outgoing.setHeader("access-control-allow-origin", origin);
      outgoing.setHeader("access-control-allow-headers", "authorization, last-event-id");
    }
    const bearer = /^Bearer +(.+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
    // `EventSource` cannot send a header.
    const key = bearer ?? (isPublic ? c.req.query("key") : undefined) ?? "";
    const caller = callerOf(cx, key);
    c.set("caller", caller);
    c.set("key", caller.role === "anyone" ? "" : key);

    // Behind a proxy all share one address, so the public's requests are not counted against those with a key.
    const name = `${caller.role} ${incoming.socket.remoteAddress}`;
    let window = windows.get(name);
    if (!window || window.until <= cx.now()) window = { until: cx.now() + MINUTE_MS, requests: 0 };
    windows.set(name, window);
    if (++window.requests > requestsPerMinute && caller.role !== "admin") {
      outgoing.setHeader("retry-after", Math.ceil((window.until - cx.now()) / 1000));
      throw new Refusal(429, `More than ${requestsPerMinute} requests in a minute.`);
    }
    return isPublic && c.req.method === "OPTIONS" ? c.body(null, 204) : next();
  };
}
