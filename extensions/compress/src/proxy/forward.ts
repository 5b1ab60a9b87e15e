import { once } from "node:events";
import { request as httpRequest, type IncomingMessage, type ServerResponse } from "node:http";
import { request as httpsRequest } from "node:https";
import { pipeline } from "node:stream/promises";
import { Refusal } from "../../../../core/http.ts";
import { codeOf } from "../../../../core/lib/index.ts";
import type { Upstream } from "./upstream.ts";

export const TOKEN_HEADER = "x-chela-token";
/** These describe one connection, and not the message. */
const PER_HOP = [
  "connection",
  "keep-alive",
  "proxy-authorization",
  "proxy-connection",
  "te",
  "trailer",
  "transfer-encoding",
  "upgrade",
];

function headersOf({ rawHeaders, headers }: IncomingMessage, dropped: string[] = []): string[] {
  const unwanted = new Set([...PER_HOP, ...dropped, ...(headers.connection ?? "").toLowerCase().split(/\s*,\s*/)]);
  return rawHeaders.filter((_, i) => !unwanted.has((rawHeaders[i - (i % 2)] as string).toLowerCase()));
}

/** Clients differ on whether `/v1` belongs to the base URL, so it is not doubled. */
function pathAt(upstream: URL, path: string): string {
  const base = upstream.pathname.replace(/\/$/, "");
  return base.endsWith("/v1") && path.startsWith("/v1/") ? base + path.slice(3) : base + path;
}

export interface Forwarded {
  body: Buffer;
  /** The body is no longer in the encoding that the client gave. */
  unpacked: boolean;
}

/** Sends a request to the one upstream, and streams the reply back as it comes. */
export async function forward(
  { url: upstream, agent }: Upstream,
  incoming: IncomingMessage,
  response: ServerResponse,
  { body, unpacked }: Forwarded,
): Promise<void> {
  if (response.destroyed) return;
  const own = ["host", "content-length", "expect", TOKEN_HEADER, ...(unpacked ? ["content-encoding"] : [])];
  const length = body.length > 0 || incoming.headers["content-length"] ? ["content-length", String(body.length)] : [];
  const headers = ["host", upstream.host, ...headersOf(incoming, own), ...length];
  const send = upstream.protocol === "https:" ? httpsRequest : httpRequest;
  const outgoing = send(upstream, {
    method: incoming.method,
    path: pathAt(upstream, incoming.url ?? "/"),
    headers,
    agent,
  });
  // A client that hangs up cancels the model's work, which would otherwise go on being billed.
  response.once("close", () => response.writableFinished || outgoing.destroy());
  const [reply] = (await once(outgoing.end(body), "response").catch((error) => {
    const route = agent ? ", with HTTPS_PROXY set" : "";
    throw new Refusal(502, `The proxy could not reach ${upstream.host}${route} (${codeOf(error) || "no answer"}).`);
  })) as [IncomingMessage];
  outgoing.on("error", () => response.destroy());
  response.writeHead(reply.statusCode ?? 502, reply.statusMessage, headersOf(reply)).flushHeaders();
  await pipeline(reply, response);
}
