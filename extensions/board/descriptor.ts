import { lazy } from "../../core/lib/index.ts";
import { defineExtension } from "../../core/sdk.ts";
import { answerChat, statusLines } from "./src/chat.ts";
import { checkBoard } from "./src/doctor.ts";
import { focusInstructions, focusNote, focusView, loseSight } from "./src/focus/view.ts";
import { recordAnswer, recordCall, recordDelivery, recordOutcome } from "./src/record/calls.ts";
import { recordMessage } from "./src/record/messages.ts";
import { beginRequest, beginTurn, endRequest, endTurn } from "./src/record/turns.ts";
import { boardSettings } from "./src/settings.ts";
import { getTaskDetails, taskUpdate } from "./src/tools.ts";
import { migrations } from "./src/tree/schema.ts";
import { eraseFromBoard, forgetConversation, pruneBoard } from "./src/tree/upkeep.ts";

const commands = lazy(() => import("./src/commands.ts"));
const service = lazy(() => import("./src/server/service.ts"));

export const board = defineExtension({
  id: "board",
  description: "Keeps a task tree of each conversation: a focus view for the model, and a live page for people.",
  settings: boardSettings,
  skills: ["chela-board"],
  migrations,
  tools: [taskUpdate, getTaskDetails],
  needs: ["archive", "capability", "dataDir", "db", "host", "rootDir", "sessions", "usage"],
  create: (cx) => ({
    stages: {
      instructions: (scope) => focusInstructions(cx, scope),
      note: (scope, budgetTokens) => focusNote(cx, scope, budgetTokens),
      turnStart: (scope) => beginTurn(cx, scope),
      decided: (call, verdict) => recordCall(cx, call, verdict),
      answered: (call, answer) => recordAnswer(cx, call, answer),
      called: (call, outcome) => recordOutcome(cx, call, outcome),
      delivered: (result) => recordDelivery(cx, result),
      message: (scope, message, call) => recordMessage(cx, scope, message, call),
      requestSent: (scope, runId) => beginRequest(cx, scope, runId),
      requestEnded: (scope, request) => endRequest(cx, scope, request),
      turnEnd: (scope, outcome) => endTurn(cx, scope, outcome),
      compacted: (scope) => loseSight(cx, scope, "compaction"),
      transcriptEnd: (scope, reason) =>
        reason === "new" || reason === "reset" ? loseSight(cx, scope, "reset") : undefined,
    },
    provides: { focusView: (scope, budgetTokens) => focusView(cx, scope, budgetTokens) },
    retention: {
      forget: (sessionKey) => forgetConversation(cx, sessionKey),
      prune: () => pruneBoard(cx),
      erase: (erasure) => eraseFromBoard(cx, erasure),
    },
    service: async () => (await service()).runWithGateway(cx),
    chat: [
      {
        name: "board",
        usage: "[all]",
        description: "a link to this chat's live board; with `all`, to every chat and the overview",
        zh: "获取本对话实时看板的链接；加 `all` 可查看全部对话与总览",
        run: (scope, args) => answerChat(cx, scope, args),
      },
    ],
    status: (scope, details) => statusLines(cx, scope, details),
    commands: async (program) => (await commands()).addBoardCommands(program, cx),
    doctor: () => checkBoard(cx),
  }),
});
