import { once } from "node:events";
import type { AddressInfo } from "node:net";
import type { Command } from "commander";
import { httpUrl } from "../../../../core/http.ts";
import { lazy } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { numberOption, print } from "../../../../core/terminal.ts";
import type { ProxyOptions } from "./server.ts";

const proxy = lazy(() => import("./server.ts"));

export function addProxyCommand(
  program: Command,
  cx: Cx<"archive" | "capability" | "db" | "rootDir" | "sessions" | "toolNames" | "upkeep">,
): void {
  program
    .command("proxy")
    .description(
      "Compress tool results on their way to an Anthropic or OpenAI endpoint, leaving every other byte as it is",
    )
    .requiredOption("--upstream <url>", "the provider's address")
    .option(
      "--port <number>",
      "the port to listen on; 0 picks a free one",
      numberOption("--port", { max: 65_535, integer: true }),
      8787,
    )
    .option("--host <address>", "the address to listen on. Any but loopback needs CHELA_PROXY_TOKEN", "127.0.0.1")
    .action(async (options: ProxyOptions, command: Command) => {
      const server = await (await proxy()).startProxy(cx, {
        ...options,
        token: process.env.CHELA_PROXY_TOKEN,
        env: process.env,
      });
      const { address, port } = server.address() as AddressInfo;
      const url = httpUrl(address, port);
      print(command, { url, port }, `Proxying ${url} to ${options.upstream}`);
      cx.upkeep.start();
      await once(server, "close");
    });
}
