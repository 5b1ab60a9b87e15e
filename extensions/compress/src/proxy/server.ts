import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { isSameSecret, parseBody, Refusal, readBody } from "../../../../core/http.ts";
import { asRecord, codeOf, messageOf, UsageError } from "../../../../core/lib/index.ts";
import { bindTool, type Cx, PROXY_KEY } from "../../../../core/sdk.ts";
import { compressSettings } from "../settings.ts";
import { compressTool } from "../tool.ts";
import { tooLarge, unpackBody } from "./body.ts";
import { forward, TOKEN_HEADER } from "./forward.ts";
import { proxyScope, Surgeon } from "./surgery.ts";
import { upstreamAt } from "./upstream.ts";

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|::1|\[::1\])$/;
const MODEL_CALL = /\/(?:messages(?:\/count_tokens)?|chat\/completions|responses(?:\/compact|\/input_tokens)?)\/?$/;
export const ROUTES = { compress: "/v1/compress", retrieve: "/v1/retrieve" };

export interface ProxyOptions {
  upstream: string;
  port: number;
  host?: string;
  /** Needed on any address but loopback. Clients send it as `X-Chela-Token`. */
  token?: string;
  /** For `HTTPS_PROXY` and `NO_PROXY`. */
  env?: NodeJS.ProcessEnv;
}

function admit({ headers, url = "" }: IncomingMessage, token: string | undefined): void {
  if (!url.startsWith("/"))
    throw new Refusal(400, "This proxy serves one fixed upstream: send a path, not an address.");
  if (token) {
    if (!isSameSecret(String(headers[TOKEN_HEADER] ?? ""), token))
      throw new Refusal(401, "Send the proxy's token in the X-Chela-Token header.");
  } else if (!LOOPBACK.test((headers.host ?? "").replace(/:\d+$/, "")) || headers.origin) {
    // Any web page can reach a loopback port, by a form or by rebinding its own name.
    throw new Refusal(403, "Without a token, the proxy answers only programs that address it as localhost.");
  }
}

function reply(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

/** A proxy before one model endpoint. It resolves once it listens. */
export async function startProxy(
  cx: Cx<"archive" | "capability" | "db" | "rootDir" | "sessions" | "toolNames">,
  { upstream: address, port, host = "127.0.0.1", token, env = {} }: ProxyOptions,
): Promise<Server> {
  const upstream = upstreamAt(address, env);
  if (!token && !LOOPBACK.test(host)) throw new UsageError(`listening on ${host} needs a token: set CHELA_PROXY_TOKEN`);
  const surgeon = new Surgeon(cx);
  const tools = { [ROUTES.compress]: bindTool(compressTool, cx).call, [ROUTES.retrieve]: cx.capability("retrieve") };

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    admit(request, token);
    // At this status Codex turns to HTTP at once. At any other it retries first.
    if (/\bwebsocket\b/i.test(request.headers.upgrade ?? ""))
      throw new Refusal(426, "The proxy does not carry WebSockets. Send the request over HTTP.");
    const { proxySurgery, proxyMaxMegabytes } = cx.settings.get(compressSettings);
    const path = request.method === "POST" ? (request.url?.split("?")[0] ?? "") : "";
    const tool = tools[path];
    const maxBytes = proxyMaxMegabytes * 2 ** 20;
    const body = await readBody(request, maxBytes);
    if (!body) throw tooLarge(maxBytes);
    const isRead = tool || (proxySurgery && MODEL_CALL.test(path));
    const plain = isRead ? await unpackBody(body, request.headers["content-encoding"], maxBytes) : undefined;
    const owner = proxyScope(cx, request.headers);
    if (tool) {
      const args = parseBody(plain);
      // Clients without a credential cannot be told apart, so only a marker shows that an original is theirs.
      if (path === ROUTES.retrieve && owner.sessionKey === PROXY_KEY && !asRecord(args).hash)
        throw new Refusal(
          401,
          "To search without a hash, send the Authorization or X-Api-Key header that sent the text.",
        );
      const { ok, text, details } = await tool(owner, args);
      if (!ok) throw new Refusal(400, text);
      return reply(response, 200, details);
    }
    const operated = plain && (await cx.faults.contain(() => surgeon.operate(plain, owner)));
    await forward(
      upstream,
      request,
      response,
      operated && operated !== plain ? { body: operated, unpacked: true } : { body, unpacked: false },
    );
  }

  const server = createServer((request, response) =>
    serve(request, response).catch((error) => {
      if (response.headersSent) return void response.destroy();
      // Both providers' clients read an error of this shape.
      reply(response, error instanceof Refusal ? error.status : 500, {
        type: "error",
        error: { type: "chela_proxy_error", message: messageOf(error) },
      });
      request.resume();
    }),
  );
  await once(server.listen(port, host), "listening").catch((cause) => {
    throw new Error(
      codeOf(cause) === "EADDRINUSE" ? `port ${port} is taken: choose another with --port` : messageOf(cause),
      { cause },
    );
  });
  return server;
}
