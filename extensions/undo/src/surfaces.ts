import { Type } from "@sinclair/typebox";
import type { Command } from "commander";
import { lazy } from "../../../core/lib/index.ts";
import { type ChatCommand, defineTool, oneOf } from "../../../core/sdk.ts";
import type { Needs } from "./actions.ts";

const actions = lazy(() => import("./actions.ts"));
const terminal = lazy(() => import("../../../core/terminal.ts"));

const COMMANDS = [
  {
    name: "changes",
    usage: "[TURNS|PATH]",
    description: "List what the last turns did to files, or show one file's diff",
    zh: "查看最近对文件的改动",
  },
  {
    name: "undo",
    usage: "[TURNS|PATH]",
    description: "Take back the last turns that changed files, or one path",
    zh: "撤销最近对文件的改动",
  },
  { name: "redo", usage: undefined, description: "Reverse the last undo", zh: "恢复刚才撤销的改动" },
] as const;

export const fileChanges = defineTool({
  name: "file_changes",
  description: "List what earlier turns did to files, undo it, or redo it.",
  parameters: Type.Object({
    action: Type.Optional(oneOf(["changes", "undo", "redo"], { description: "changes by default" })),
    turns: Type.Optional(Type.Integer({ minimum: 1, description: "How many turns; 1 by default" })),
    path: Type.Optional(
      Type.String({ minLength: 1, description: "One file or folder instead; changes then has its diff" }),
    ),
  }),
  run: async (cx: Needs, scope, args) => (await actions()).act(cx, scope, { action: "changes", ...args }),
});

export function chatCommands(cx: Needs): ChatCommand[] {
  return COMMANDS.map((command) => ({
    ...command,
    async run(scope, args) {
      const { act, requestOf } = await actions();
      return (await act(cx, scope, requestOf(command.name, args), cx.speaker(scope))).text;
    },
  }));
}

export function addCommands(program: Command, cx: Needs): void {
  for (const { name, usage, description } of COMMANDS) {
    const command = program.command(name).description(description).option("--session <key>", "only this conversation");
    if (usage) command.argument("[turns-or-path]", "a number of turns, or a file or folder");
    command.action(async () => {
      const [{ act, requestOf }, { print }] = [await actions(), await terminal()];
      const request = { ...requestOf(name, command.args[0]), session: command.opts().session };
      const { text, details } = await act(cx, cx.sessions.local(), request);
      print(command, details, text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD"));
    });
  }
}
