import { lazy } from "../../core/lib/index.ts";
import { defineExtension } from "../../core/sdk.ts";
import { allBudgetsOf } from "./src/budget/budgets.ts";
import { admitTurn, meter, noteTranscript, skipsBackground, takeWarnings } from "./src/budget/meter.ts";
import { offerBudget } from "./src/budget/setup.ts";
import { chatCommands, statusLines } from "./src/chat.ts";
import { baselineFor, markMessage, markResult, readHiddenOrders } from "./src/defence/marks.ts";
import { digestLines } from "./src/digest.ts";
import { checkGuard } from "./src/doctor.ts";
import { closeRecord, closeRun, noteCost, stoppedCalls } from "./src/policy/audit.ts";
import { warnOfBrokenSettings } from "./src/policy/broken-settings.ts";
import { pruneHolds } from "./src/policy/holds.ts";
import { policyOf } from "./src/policy/permissions.ts";
import { keepLimits } from "./src/restore.ts";
import { runOf } from "./src/runs.ts";
import { guardSettings } from "./src/settings.ts";
import { forgetOffer, listen, overhear } from "./src/spoken/listen.ts";
import { endTask, noteTaskGoesOn, remindOfRules } from "./src/spoken/rules.ts";
import { aftermath, guardRule } from "./src/spoken/tool.ts";
import { eraseFromGuard, forgetSession, migrations } from "./src/store.ts";
import { riskAssess } from "./src/tools.ts";

const joined = (...parts: (string | undefined)[]): string | undefined => parts.filter(Boolean).join("\n") || undefined;

const gate = lazy(() => import("./src/policy/gate.ts"));
const commands = lazy(() => import("./src/commands.ts"));
const report = lazy(() => import("./src/report.ts"));

export const guard = defineExtension({
  id: "guard",
  description: "Scores every tool call, marks hidden orders, and enforces modes, rules and budgets.",
  settings: guardSettings,
  skills: ["chela-guard"],
  migrations,
  tools: [riskAssess, guardRule],
  mcp: { tools: [riskAssess.name], instructions: "Ask risk_assess before a command that deletes, publishes or sends." },
  failsClosed: true,
  // `bundle` tells which of Chela's own tools only read.
  needs: ["bundle", "capability", "dataDir", "db", "host", "journal", "sessions", "usage"],
  create: (cx) => ({
    stages: {
      instructions: (scope) => baselineFor(cx, scope),
      async note(scope, budgetTokens) {
        const mark = markMessage(cx, scope);
        await cx.faults.contain(() => listen(cx, scope));
        const reminder = remindOfRules(cx, scope, budgetTokens / 3);
        return joined(mark, takeWarnings(cx, scope), warnOfBrokenSettings(cx, scope), reminder);
      },
      skipsBackground: (scope) => skipsBackground(cx, scope),
      async turnStart(scope) {
        await cx.faults.contain(() => listen(cx, scope));
        return admitTurn(cx, scope);
      },
      call: async (call) => (await gate()).gate(cx, call),
      decided(call, verdict) {
        if (verdict.block !== undefined) closeRecord(cx, call, { stopped: true });
      },
      called: (call, { durationMs, error }) => closeRecord(cx, call, { durationMs, failed: error !== undefined }),
      inspect: async (result) =>
        joined(
          markResult(cx, result),
          await cx.faults.contain(async () => (await aftermath()).checkAftermath(cx, result)),
          takeWarnings(cx, result.call.scope),
          warnOfBrokenSettings(cx, result.call.scope),
        ),
      message(scope, message, call) {
        noteCost(cx, scope, message, call);
        overhear(cx, scope, message);
      },
      replyLine: (scope) => joined(...runOf(cx, scope).replyLines.values()),
      modelCall: (scope, call) => meter(cx, scope, call),
      async transcriptEnd(scope) {
        forgetOffer(cx, scope.sessionKey);
        await noteTranscript(cx, scope);
        await endTask(cx, scope);
      },
      turnEnd(scope) {
        closeRun(cx, scope);
        noteTaskGoesOn(cx, scope);
      },
    },
    provides: {
      policy: (scope) => policyOf(cx, scope),
      stoppedCalls: (limit) => stoppedCalls(cx, limit),
      // The session's last turn may have been a heartbeat, which has other limits than a person's.
      budgets: (sessionKey) => allBudgetsOf(cx, { ...cx.sessions.get(sessionKey), origin: "person" }),
      readHiddenOrders: (scope) => readHiddenOrders(cx, scope),
    },
    retention: {
      forget: (sessionKey) => forgetSession(cx, sessionKey),
      prune: () => pruneHolds(cx),
      erase: eraseFromGuard,
      keepLimits: (replaced) => keepLimits(cx, replaced),
    },
    chat: chatCommands(cx),
    status: (scope, details) => statusLines(cx, scope, details),
    digest: (selection, say) => digestLines(cx, selection, say),
    commands: async (program) => (await commands()).addGuardCommands(program, cx),
    report: async (selection) => (await report()).reportOn(cx, selection),
    estimate: async ({ call }) => (await report()).estimate(cx, call),
    doctor: () => checkGuard(cx),
    setup: (context) => offerBudget(cx, context),
  }),
});
