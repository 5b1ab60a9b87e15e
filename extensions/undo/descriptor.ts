import { lazy } from "../../core/lib/index.ts";
import { defineExtension, type ToolCall } from "../../core/sdk.ts";
import { diskProcess } from "./src/disk/client.ts";
import { checkUndo } from "./src/doctor.ts";
import { migrations } from "./src/history/schema.ts";
import { changedFiles, changesWhere } from "./src/history/turns.ts";
import { deletedLines, lossLine, noteLosses, undoNote } from "./src/notices.ts";
import { checkedReply, disputedClaims, forgetConduct } from "./src/receipts/replies.ts";
import { withReceipts } from "./src/receipts/stages.ts";
import { undoSettings } from "./src/settings.ts";
import { addCommands, chatCommands, fileChanges } from "./src/surfaces.ts";
import { editsOf } from "./src/views.ts";

const recorder = lazy(() => import("./src/record/recorder.ts"));
const retention = lazy(() => import("./src/history/retention.ts"));

const mayChangeFiles = ({ kind }: ToolCall): boolean => kind === "write" || kind === "shell" || kind === "process";

export const undo = defineExtension({
  id: "undo",
  description: "Saves whatever the agent does to files, so that it can be listed and taken back.",
  settings: undoSettings,
  skills: ["chela-undo"],
  migrations,
  tools: [fileChanges],
  needs: ["capability", "dataDir", "db", "host", "rootDir", "sessions", "usage"],
  create: (cx) => ({
    stages: withReceipts(cx, {
      note: (scope) => undoNote(cx, scope),
      async decided(call, { block }) {
        if (!mayChangeFiles(call)) return;
        const { protect, callRefused } = await recorder();
        if (block === undefined) await protect(cx, call);
        else callRefused(cx, call);
      },
      called: (call, outcome) =>
        mayChangeFiles(call) || call.kind === "other"
          ? recorder().then(({ callEnded }) => callEnded(cx, call, outcome))
          : undefined,
      // The host waits for this stage, and not for the last.
      async delivered({ call, nested }) {
        if (![call, ...nested].some(mayChangeFiles) || call.scope.incognito) return;
        await (await recorder()).resultArrived(cx, call);
        await noteLosses(cx, call.scope);
      },
      replyLine: (scope) => lossLine(cx, scope),
      turnEnd: async (scope) => (await recorder()).turnEnded(cx, scope),
    }),
    provides: {
      checkedReply: (sessionKey, reply) => checkedReply(cx, sessionKey, reply),
      disputedClaims: (sessionKey, reply, workedAlone) => disputedClaims(cx, sessionKey, reply, workedAlone),
      unsavable: async (call) => (mayChangeFiles(call) ? (await recorder()).protect(cx, call) : []),
      changedFiles: (scope, since, path) => changedFiles(cx, scope, since, path),
      async fileEdits(sessionKey, runId, withPatch) {
        await (await recorder()).caughtUp(cx, sessionKey);
        const where = "turn IN (SELECT id FROM undo_turns WHERE session_key = ? AND run_id = ?)";
        const changes = changesWhere(cx, where, sessionKey, runId);
        return changes.length > 0 ? editsOf(cx, changes, withPatch) : [];
      },
    },
    retention: {
      async forget(sessionKey) {
        forgetConduct(cx, sessionKey);
        await (await retention()).forget(cx, sessionKey);
      },
      prune: async () => (await retention()).prune(cx),
      erase: async (erasure) => (await retention()).erase(cx, erasure),
    },
    service: () => () => cx.state(diskProcess).child?.stop(),
    chat: chatCommands(cx),
    digest: (selection, say) => deletedLines(cx, selection, say),
    commands: (program) => addCommands(program, cx),
    doctor: () => checkUndo(cx),
  }),
});
