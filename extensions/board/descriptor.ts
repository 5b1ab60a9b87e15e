import type { Extension } from "../../core/sdk.ts";
import { boardCommand, statusLines } from "./src/chat.ts";
import { checkBoard } from "./src/doctor.ts";
import { focusInstructions, focusNote, focusView } from "./src/focus/view.ts";
import { recordCall, recordDelivery, recordOutcome } from "./src/record/calls.ts";
import { attachHostEvents } from "./src/record/host-events.ts";
import { recordMessage } from "./src/record/messages.ts";
import { beginTurn, endTurn } from "./src/record/turns.ts";
import { boardSettings } from "./src/settings.ts";
import { getTaskDetails, taskUpdate } from "./src/tools.ts";
import { migrations } from "./src/tree/schema.ts";
import { eraseFromBoard, forgetConversation, pruneBoard } from "./src/tree/upkeep.ts";

export const board: Extension = {
  id: "board",
  description: "Keeps a task tree of each conversation: a focus view for the model, and a live page for people.",
  settings: [boardSettings],
  skills: ["chela-board"],
  migrations,
  tools: [taskUpdate, getTaskDetails],
  stages: {
    instructions: focusInstructions,
    note: focusNote,
    turnStart: beginTurn,
    decided: recordCall,
    called: recordOutcome,
    delivered: recordDelivery,
    message: recordMessage,
    turnEnd: endTurn,
  },
  attach: attachHostEvents,
  service: async (cx, api) => (await import("./src/server/service.ts")).runWithGateway(cx, api.logger),
  chat: [boardCommand],
  commands: async (program, cx) => (await import("./src/commands.ts")).addBoardCommands(program, cx),
  offers: (cx) => ({ focusView: (scope, budgetTokens) => focusView(cx, scope, budgetTokens) }),
  status: statusLines,
  doctor: checkBoard,
  forget: forgetConversation,
  erase: eraseFromBoard,
  prune: pruneBoard,
};
