import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { App } from "../../../../core/runtime/runtime.ts";
import { codeOf, messageOf } from "../../../../core/lib/errors.ts";
import { httpUrl } from "../../../../core/http.ts";
import { boardSettings } from "../settings.ts";
import { THIS_PROCESS } from "../tree/process.ts";
import { closeInterrupted } from "../tree/upkeep.ts";
import { flush } from "../tree/writes.ts";
import { noteAddress, servedUrl } from "./address.ts";
import { adminToken, viewerSecret } from "./keys.ts";
import { createRoutes } from "./routes.ts";
import { Streams } from "./streams.ts";

const SWEEP_MS = 10_000;

export interface BoardServer {
  url: string;
  stop(): Promise<void>;
}

export async function startServer(app: App, port: number = app.settings.get(boardSettings).port): Promise<BoardServer> {
  const { host } = app.settings.get(boardSettings);
  // Made now, so that no later command races the server to make them.
  adminToken(app);
  viewerSecret(app);
  const streams = new Streams(app);
  const server = createServer(getRequestListener(createRoutes(app, streams).fetch, { overrideGlobalObjects: false }));
  try {
    await once(server.listen({ port, host, backlog: 2048 }), "listening");
  } catch (cause) {
    streams.close();
    const why = codeOf(cause) === "EADDRINUSE" ? "is taken" : `cannot be used (${messageOf(cause)})`;
    throw new Error(
      `Port ${port} on ${host} ${why}, so the board's page is off. Choose another with board.port or --port.`,
      { cause },
    );
  }
  server.on("error", (error) => app.faults.report("board", error));
  const url = httpUrl(["0.0.0.0", "::"].includes(host) ? "127.0.0.1" : host, (server.address() as AddressInfo).port);

  let withdraw: (() => void) | undefined;
  // Two servers may share the data, and links name whichever is still there.
  const sweep = async (): Promise<void> => {
    if (!servedUrl(app)) withdraw = noteAddress(app, url);
    await closeInterrupted(app);
  };
  withdraw = app.faults.containSync("board", () => noteAddress(app, url));
  await app.faults.contain("board", sweep);
  const timer = setInterval(() => app.faults.background("board", sweep()), SWEEP_MS).unref();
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
  app: App,
  log: Record<"info" | "warn", (line: string) => void>,
): Promise<() => Promise<void>> {
  // A data directory has one gateway, so every other writer is gone, even if its process id was given out again.
  await app.faults.contain("board", () => closeInterrupted(app, (writer) => writer === THIS_PROCESS));
  let server: BoardServer | undefined;
  try {
    if (app.settings.get(boardSettings).serve) server = await startServer(app);
    if (server) log.info(`chela board: on ${server.url}; "openclaw chela board open" gives the link`);
  } catch (error) {
    log.warn(`chela board: ${messageOf(error)}`);
  }
  return async () => {
    await flush(app);
    await server?.stop();
  };
}
