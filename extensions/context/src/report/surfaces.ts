import { Type } from "@sinclair/typebox";
import type { Command } from "commander";
import { UsageError } from "../../../../core/lib/index.ts";
import { type ChatCommand, type Cx, defineTool, type Scope } from "../../../../core/sdk.ts";
import { print } from "../../../../core/terminal.ts";
import { wordsOf } from "../history/messages.ts";
import type { Session } from "../history/session.ts";
import { findSession, storedSessionKeys } from "../history/store.ts";
import { holdsSlot } from "./setup.ts";

const reports = (): Promise<typeof import("./inspect.ts")> => import("./inspect.ts");

function whyNothing(cx: Cx): string {
  return holdsSlot(cx, cx.hostConfig())
    ? "The context engine has not seen a turn of this conversation yet."
    : `The context engine is not in OpenClaw's slot. Run \`openclaw ${cx.pluginId} setup\`.`;
}

/** The machine's user has no conversation, and gets the latest one. */
function sessionOf(cx: Cx<"db">, { local, sessionKey }: Scope): Session | undefined {
  const session = findSession(cx, (local && storedSessionKeys(cx)[0]) || sessionKey);
  return session?.windowTokens ? session : undefined;
}

export const tools = [
  defineTool({
    name: "context_inspect",
    description: "Shows how full the context is: stage, debts, largest items, cache health.",
    parameters: Type.Object({}),
    readOnly: true,
    async run(cx, scope) {
      const session = sessionOf(cx, scope);
      if (!session) return { text: whyNothing(cx), details: { active: false } };
      const { inspect, formatInspection } = await reports();
      const inspection = inspect(cx, scope, session);
      return { text: formatInspection(inspection), details: { active: true, ...inspection } };
    },
  }),
  defineTool({
    name: "context_suggest",
    description: "Says how to free context, and how many tokens that would free.",
    parameters: Type.Object({}),
    readOnly: true,
    async run(cx, scope) {
      const session = sessionOf(cx, scope);
      if (!session) return { text: whyNothing(cx), details: { active: false, suggestions: [] } };
      const { suggest, formatSuggestions } = await reports();
      const suggestions = suggest(cx, scope, session);
      return { text: formatSuggestions(suggestions), details: { active: true, suggestions } };
    },
  }),
];

async function report(cx: Cx, scope: Scope, session: Session): Promise<{ data: object; text: string }> {
  const { inspect, suggest, formatInspection, formatSuggestions } = await reports();
  const [inspection, suggestions] = [inspect(cx, scope, session), suggest(cx, scope, session)];
  // Labels quote commands and paths, which a guest in a group chat may never have been shown.
  if (!scope.isOwner) inspection.largest = [];
  const text = `${formatInspection(inspection)}\nNext:\n${formatSuggestions(suggestions)}`;
  return { data: { sessionKey: session.sessionKey, ...inspection, suggestions }, text };
}

export const chat: ChatCommand = {
  name: "context",
  description: "How full this conversation is, and what would free space",
  async run(cx, scope) {
    const session = sessionOf(cx, scope);
    return session ? (await report(cx, scope, session)).text : whyNothing(cx);
  },
};

export async function status(cx: Cx<"db">, scope: Scope): Promise<string[]> {
  const session = sessionOf(cx, scope);
  const { inspect, headline } = await reports();
  return [session ? headline(inspect(cx, scope, session)) : whyNothing(cx)];
}

export function addCommands(program: Command, cx: Cx<"db" | "sessions">): void {
  program
    .command("context")
    .description("Show how full a conversation is, and what would free space")
    .argument("[session]", "a session key; the latest conversation when omitted")
    .option("--list", "list the conversations that the engine knows")
    .option("--ledger", "print the ledger as the model reads it")
    .action(async (key: string | undefined, options: { list?: boolean; ledger?: boolean }, command: Command) => {
      const keys = storedSessionKeys(cx);
      if (options.list) return print(command, { sessions: keys }, keys.join("\n") || whyNothing(cx));
      if (key && !keys.includes(key))
        throw new UsageError(`no conversation "${key}" is known; --list shows those that are`);
      const session = findSession(cx, key ?? keys[0] ?? "");
      if (!session?.windowTokens) return print(command, { active: false }, whyNothing(cx));
      const ledger = session.head ? wordsOf(session.head) : null;
      if (options.ledger) return print(command, { ledger }, ledger ?? "Nothing has been compacted yet.");
      const { data, text } = await report(cx, { ...cx.sessions.get(session.sessionKey), isOwner: true }, session);
      print(command, data, `${session.sessionKey}\n${text}`);
    });
}
