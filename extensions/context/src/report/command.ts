import type { Command } from "commander";
import { UsageError } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { print } from "../../../../core/terminal.ts";
import { wordsOf } from "../history/messages.ts";
import { findSession, storedSessionKeys } from "../history/store.ts";
import { report, whyNothing } from "./answers.ts";

export function addCommand(program: Command, cx: Cx<"db" | "host" | "sessions">): void {
  program
    .command("context")
    .description("Show how full a conversation is, and what would free space")
    .argument("[session]", "a session key; the latest conversation when omitted")
    .option("--list", "list the conversations that the engine knows")
    .option("--ledger", "print the ledger as the model reads it")
    .action((key: string | undefined, options: { list?: boolean; ledger?: boolean }, command: Command) => {
      const keys = storedSessionKeys(cx);
      if (options.list) return print(command, { sessions: keys }, keys.join("\n") || whyNothing(cx));
      if (key && !keys.includes(key))
        throw new UsageError(`no conversation "${key}" is known; --list shows those that are`);
      // A run that failed before its first request leaves a session with nothing to show.
      const session = findSession(cx, key ?? keys.find((each) => findSession(cx, each)?.windowTokens) ?? "");
      if (!session?.windowTokens) return print(command, { active: false }, whyNothing(cx));
      const ledger = session.head ? wordsOf(session.head) : null;
      if (options.ledger) return print(command, { ledger }, ledger ?? "Nothing has been compacted yet.");
      const { data, text } = report(cx, { ...cx.sessions.get(session.sessionKey), isOwner: true }, session);
      print(command, data, `${session.sessionKey}\n${text}`);
    });
}
