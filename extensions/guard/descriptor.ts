import { lazy } from "../../core/lib/index.ts";
import type { Extension } from "../../core/sdk.ts";
import { budgetsOf, isSpent } from "./src/budget/budgets.ts";
import { admitTurn, meter, takeWarnings } from "./src/budget/meter.ts";
import { offerBudget } from "./src/budget/setup.ts";
import { chatCommands, statusLines } from "./src/chat.ts";
import { baselineFor, markMessage, markResult } from "./src/defence/marks.ts";
import { checkGuard } from "./src/doctor.ts";
import { closeRecord, closeRun, noteCost } from "./src/policy/audit.ts";
import { warnOfBrokenSettings } from "./src/policy/broken-settings.ts";
import { pruneHolds } from "./src/policy/holds.ts";
import { allowsTool, modeOf } from "./src/policy/permissions.ts";
import { remindOfRules } from "./src/policy/spoken-rules.ts";
import { keepLimits } from "./src/restore.ts";
import { guardSettings, onlyObserves } from "./src/settings.ts";
import { eraseFromGuard, forgetSession, migrations } from "./src/store.ts";
import { guardRule, riskAssess } from "./src/tools.ts";

const joined = (...parts: (string | undefined)[]): string | undefined => parts.filter(Boolean).join("\n") || undefined;

const gate = lazy(() => import("./src/policy/gate.ts"));

export const guard: Extension = {
  id: "guard",
  description: "Scores every tool call, marks hidden orders, and enforces modes, rules and budgets.",
  settings: [guardSettings],
  skills: ["chela-guard"],
  migrations,
  tools: [riskAssess, guardRule],
  mcp: { tools: [riskAssess.name], instructions: "Ask risk_assess before a command that deletes, publishes or sends." },
  failsClosed: true,
  stages: {
    instructions: baselineFor,
    note: (cx, scope) =>
      joined(
        markMessage(cx, scope),
        takeWarnings(cx, scope),
        warnOfBrokenSettings(cx, scope),
        remindOfRules(cx, scope),
      ),
    turnStart: admitTurn,
    call: async (cx, call) => (await gate()).gate(cx, call),
    decided(cx, call, verdict) {
      if (verdict.block !== undefined) closeRecord(cx, call, { stopped: true });
    },
    called: (cx, call, { durationMs, error }) => closeRecord(cx, call, { durationMs, failed: error !== undefined }),
    inspect: (cx, result) =>
      joined(markResult(cx, result), takeWarnings(cx, result.call.scope), warnOfBrokenSettings(cx, result.call.scope)),
    message: noteCost,
    modelCall: meter,
    turnEnd: closeRun,
  },
  chat: chatCommands,
  commands: async (program, cx) => (await import("./src/commands.ts")).addGuardCommands(program, cx),
  offers: (cx) => ({
    policy(scope) {
      const enforces = !onlyObserves(cx, scope);
      return {
        mode: enforces ? modeOf(cx, scope) : "auto",
        allowsTool: (tool) => !enforces || allowsTool(cx, scope, tool),
        budgets: budgetsOf(cx, scope).map((budget) => {
          const { name, unit, used, limit } = budget;
          return { name, unit, used, limit, stopsWork: enforces && isSpent(budget) };
        }),
      };
    },
  }),
  status: statusLines,
  report: async (cx, filter) => (await import("./src/report.ts")).reportOn(cx, filter),
  estimate: async (cx, { call }) => (await import("./src/report.ts")).estimate(cx, call),
  doctor: checkGuard,
  setup: offerBudget,
  forget: forgetSession,
  erase: eraseFromGuard,
  keepLimits,
  prune: pruneHolds,
};
