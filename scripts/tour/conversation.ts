import { styleText } from "node:util";
import { clipLine, textOf } from "../../core/lib/index.ts";
import type { Gateway } from "../rig/gateway.ts";
import type { Tour } from "./part.ts";

const SHOWN_LINES = 60;

interface StoredMessage {
  role: string;
  content: string | { type: string; name?: string; arguments?: unknown }[];
}

function quote(text: string): string {
  const lines = text.trimEnd().split("\n");
  const rest = lines.length > SHOWN_LINES ? [`(and ${lines.length - SHOWN_LINES} more lines)`] : [];
  return [...lines.slice(0, SHOWN_LINES), ...rest].map((line) => `  ${styleText("dim", "│")} ${line}`).join("\n");
}

function say(who: string, text: string): void {
  console.log(`${styleText("bold", who)} ${text}`);
}

/** The host stores a result as the model received it, so the transcript serves a real model and a scripted one alike. */
async function lastTurn({ chat }: Gateway, sessionKey: string): Promise<StoredMessage[]> {
  const { messages } = await chat.call<{ messages: StoredMessage[] }>("chat.history", {
    sessionKey,
    maxChars: 100_000,
  });
  return messages.slice(messages.findLastIndex(({ role }) => role === "user") + 1);
}

export function startConversation(gateway: Gateway): Tour {
  const tourKey = "agent:main:tour";
  return {
    gateway,
    sessionKey: tourKey,
    async ask(message, script, sessionKey = tourKey) {
      say("You:", message);
      const { state, text } = await gateway.play(sessionKey, message, script);
      if (state !== "final") throw new Error(`the turn ended with "${state}": ${text}`);
      const results: string[] = [];
      for (const { role, content } of await lastTurn(gateway, sessionKey)) {
        const calls = Array.isArray(content) ? content.filter(({ type }) => type === "toolCall") : [];
        // The host stores the real call behind `tool_call` as well, so the wrapper is left out.
        for (const call of calls.filter(({ name }) => name !== "tool_call"))
          say("Agent calls", `${call.name} ${clipLine(JSON.stringify(call.arguments), 160)}`);
        if (role !== "toolResult") continue;
        results.push(textOf(content));
        say("The model saw:", `\n${quote(textOf(content))}`);
      }
      say("Agent:", text);
      if (results.length === 0 && script?.some((reply) => "toolCalls" in reply))
        console.log(styleText("dim", "(The model called no tool, so this step has less to show.)"));
      return results;
    },
    async command(line) {
      const { text } = await gateway.chat.turn(tourKey, line);
      say("You:", `${line}\n${quote(text)}`);
      return text;
    },
  };
}
