import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Command } from "commander";
import { lazy } from "../../../core/lib/index.ts";
import type { Cx } from "../../../core/sdk.ts";
import { columns, numberOption, print } from "../../../core/terminal.ts";
import { linkTo, notServed, servedUrl } from "./server/address.ts";
import { adminToken, revokeViewerKeys } from "./server/keys.ts";
import {
  type Conversation,
  countsOf,
  findConversation,
  listConversations,
  setPublication,
} from "./tree/conversations.ts";

const service = lazy(() => import("./server/service.ts"));

const ID = "a conversation's id or session key";

function mustFind(cx: Cx<"db">, id: string): Conversation {
  const conversation = findConversation(cx.db, id);
  if (!conversation) throw new Error(`There is no conversation "${id}". "chela board list" shows them.`);
  return conversation;
}

function openBrowser(link: string): void {
  const openers: Record<string, string[]> = { darwin: ["open"], win32: ["rundll32", "url.dll,FileProtocolHandler"] };
  const [program = "", ...args] = openers[process.platform] ?? ["xdg-open"];
  // The link is printed too, so a machine without a browser loses nothing.
  spawn(program, [...args, link], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}

function list(cx: Cx<"db">, command: Command): void {
  const conversations = listConversations(cx.db).map(({ id, sessionKey, title, published, updatedAt }) => ({
    ...{ id, sessionKey, title, updatedAt, published: published === 1 },
    ...countsOf(cx.db, id),
  }));
  const rows = conversations.map(({ id, nodes, published, sessionKey, title }) => [
    ...[id, nodes, published ? "published" : "private", sessionKey ?? ""],
    title,
  ]);
  const table = columns([["ID", "NODES", "SHOWN", "SESSION", "TITLE"], ...rows]);
  print(command, { conversations }, rows.length > 0 ? table : "The board is empty.");
}

export function addBoardCommands(
  program: Command,
  cx: Cx<"capability" | "dataDir" | "db" | "host" | "rootDir" | "sessions" | "usage">,
): void {
  const board = program.command("board").description("Serve, open and publish the task board");
  board
    .command("list", { isDefault: true })
    .description("List the conversations")
    .action((_options, command: Command) => list(cx, command));
  board
    .command("serve")
    .description("Serve the board without a gateway, until interrupted")
    .option(
      "--port <port>",
      "instead of the setting; 0 takes a free one",
      numberOption("--port", { max: 65535, integer: true }),
    )
    .action(async ({ port }: { port?: number }, command: Command) => {
      const server = await (await service()).startServer(cx, port);
      const link = linkTo(cx, server.url);
      print(command, { url: server.url, link }, `The board is at ${link}\nPress Ctrl-C to stop.`);
      await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
      await server.stop();
    });
  board
    .command("open")
    .description("Print a viewer link, and on a terminal open it: to one conversation, or to all and the overview")
    .argument("[id]", ID)
    .action((id: string | undefined, _options, command: Command) => {
      const conversation = id === undefined ? undefined : mustFind(cx, id);
      const url = servedUrl(cx);
      if (!url) throw new Error(notServed(cx));
      const link = linkTo(cx, url, { id: conversation?.id });
      print(command, { url, link }, link);
      if (process.stdout.isTTY && !command.optsWithGlobals().json) openBrowser(link);
    });
  board
    .command("publish")
    .description("Let anyone who reaches the board read a conversation, later turns included")
    .argument("<id>", ID)
    .option("--include-output", "show tool output too")
    .option("--include-thinking", "show thinking too")
    .action(async (name: string, flags: { includeOutput?: boolean; includeThinking?: boolean }, command: Command) => {
      const { id } = mustFind(cx, name);
      const { includeOutput: output = false, includeThinking: thinking = false } = flags;
      await setPublication(cx.db, id, { published: true, output, thinking });
      const url = servedUrl(cx);
      const link = url && linkTo(cx, url, { id, withKey: false });
      const what = `${output ? "with" : "without"} tool output and ${thinking ? "with" : "without"} thinking`;
      print(
        command,
        { id, published: true, output, thinking, link },
        `Published ${id}, ${what}.\n${link ?? notServed(cx)}`,
      );
    });
  board
    .command("unpublish")
    .description("Make a conversation private again")
    .argument("<id>", ID)
    .action(async (name: string, _options, command: Command) => {
      const { id } = mustFind(cx, name);
      await setPublication(cx.db, id, {});
      print(command, { id, published: false }, `${id} is private.`);
    });
  board
    .command("token")
    .description("Print the bearer token of the admin routes")
    .action((_options, command: Command) => print(command, { token: adminToken(cx) }, adminToken(cx)));
  board
    .command("revoke")
    .description("End every viewer link given so far")
    .action(async (_options, command: Command) => {
      await revokeViewerKeys(cx);
      print(command, { revoked: true }, "Every viewer link has ended. Published conversations stay published.");
    });
}
