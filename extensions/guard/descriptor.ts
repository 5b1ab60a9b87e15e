import type { Extension } from "../../core/contract/extension.ts";
import { lazy } from "../../core/lib/lazy.ts";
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
    note: (app, scope) =>
      joined(
        markMessage(app, scope),
        takeWarnings(app, scope),
        warnOfBrokenSettings(app, scope),
        remindOfRules(app, scope),
      ),
    turnStart: admitTurn,
    call: async (app, call) => (await gate()).gate(app, call),
    decided(app, call, verdict) {
      if (verdict.block !== undefined) closeRecord(app, call, { stopped: true });
    },
    called: (app, call, { durationMs, error }) => closeRecord(app, call, { durationMs, failed: error !== undefined }),
    inspect: (app, result) =>
      joined(
        markResult(app, result),
        takeWarnings(app, result.call.scope),
        warnOfBrokenSettings(app, result.call.scope),
      ),
    message: noteCost,
    modelCall: meter,
    turnEnd: closeRun,
  },
  chat: chatCommands,
  commands: async (program, app) => (await import("./src/commands.ts")).addGuardCommands(program, app),
  offers: (app) => ({
    policy(scope) {
      const enforces = !onlyObserves(app, scope);
      return {
        mode: enforces ? modeOf(app, scope) : "auto",
        allowsTool: (tool) => !enforces || allowsTool(app, scope, tool),
        budgets: budgetsOf(app, scope).map((budget) => {
          const { name, unit, used, limit } = budget;
          return { name, unit, used, limit, stopsWork: enforces && isSpent(budget) };
        }),
      };
    },
  }),
  status: statusLines,
  report: async (app, filter) => (await import("./src/report.ts")).reportOn(app, filter),
  estimate: async (app, { call }) => (await import("./src/report.ts")).estimate(app, call),
  doctor: checkGuard,
  setup: offerBudget,
  forget: forgetSession,
  erase: eraseFromGuard,
  keepLimits,
  prune: pruneHolds,
};
