import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { httpUrl } from "../../../../core/http.ts";
import { codeOf, messageOf } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { boardSettings, USUAL_PORT } from "../settings.ts";
import { THIS_PROCESS } from "../tree/process.ts";
import { closeInterrupted } from "../tree/upkeep.ts";
import { flush } from "../tree/writes.ts";
import { noteAddress, servedUrl } from "./address.ts";
import { adminToken, viewerSecret } from "./keys.ts";
import { createRoutes } from "./routes.ts";
import { Streams } from "./streams.ts";

const SWEEP_MS = 10_000;
const SPARE_PORTS = 20;

export interface BoardServer {
  url: string;
  stop(): Promise<void>;
}

async function listen(server: Server, host: string, port: number, spare: number): Promise<void> {
  try {
    await once(server.listen({ port, host, backlog: 2048 }), "listening");
  } catch (error) {
    if (spare === 0 || codeOf(error) !== "EADDRINUSE") throw error;
    await listen(server, host, port + 1, spare - 1);
  }
}

export async function startServer(
  cx: Cx<"capability" | "dataDir" | "db" | "host" | "rootDir" | "sessions" | "usage">,
  port: number = cx.settings.get(boardSettings).port,
): Promise<BoardServer> {
  const { host, publicUrl } = cx.settings.get(boardSettings);
  // Made now, so that no later command races the server to make them.
  adminToken(cx);
  viewerSecret(cx);
  const streams = new Streams(cx);
  const server = createServer(getRequestListener(createRoutes(cx, streams).fetch, { overrideGlobalObjects: false }));
  try {
    // Another gateway may have the usual port. A chosen one stays, as does one that a proxy points at.
    await listen(server, host, port, port === USUAL_PORT && !publicUrl ? SPARE_PORTS : 0);
  } catch (cause) {
    streams.close();
    const why = codeOf(cause) === "EADDRINUSE" ? "is taken" : `cannot be used (${messageOf(cause)})`;
    throw new Error(
      `Port ${port} on ${host} ${why}, so the board's page is off. Choose another with board.port or --port.`,
      { cause },
    );
  }
  server.on("error", (error) => cx.faults.report(error));
  const url = httpUrl(["0.0.0.0", "::"].includes(host) ? "127.0.0.1" : host, (server.address() as AddressInfo).port);

  let withdraw: (() => void) | undefined;
  // Two servers may share the data, and links name whichever is still there.
  const sweep = async (): Promise<void> => {
    if (!servedUrl(cx)) withdraw = noteAddress(cx, url);
    await closeInterrupted(cx);
  };
  withdraw = cx.faults.containSync(() => noteAddress(cx, url));
  await cx.faults.contain(sweep);
  const timer = setInterval(() => cx.faults.background(sweep()), SWEEP_MS).unref();
  return {
    url,
    async stop() {
      clearInterval(timer);
      streams.close();
      withdraw?.();
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

/** The tree is kept whether or not the page can be served. */
export async function runWithGateway(
  cx: Cx<"capability" | "dataDir" | "db" | "host" | "rootDir" | "sessions" | "usage">,
): Promise<() => Promise<void>> {
  // A data directory has one gateway, so every other writer is gone, even if its process id was given out again.
  await cx.faults.contain(() => closeInterrupted(cx, (writer) => writer === THIS_PROCESS));
  let server: BoardServer | undefined;
  let withdraw: (() => void) | undefined;
  try {
    if (cx.settings.get(boardSettings).serve) server = await startServer(cx);
    if (server) cx.host.gateway?.log(`chela board: on ${server.url}; "openclaw chela board open" gives the link`);
  } catch (error) {
    cx.host.gateway?.log(`chela board: ${messageOf(error)}`, "warn");
    const code = codeOf((error as Error).cause ?? error) ?? "unknown";
    if (!servedUrl(cx)) withdraw = cx.faults.containSync(() => noteAddress(cx, code));
  }
  return async () => {
    await flush(cx);
    withdraw?.();
    await server?.stop();
  };
}
