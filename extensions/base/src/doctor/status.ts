import type { App } from "../../../../core/runtime/runtime.ts";
import { capWarning } from "../archive/cap-warning.ts";
import { headline } from "../report/format.ts";
import { buildReport } from "../report/report.ts";
import { isOwnerAlone, type Scope } from "../../../../core/contract/scope.ts";
import { describeProblem } from "../../../../core/services/settings/entries.ts";
import { agentChecks } from "./agent-checks.ts";
import { hostChecks } from "./checks.ts";

/** What Chela did for this chat, and what keeps it from working there. Paths and faults are for the owner alone. */
export async function coreStatus(app: App, scope: Scope): Promise<string[]> {
  const config = app.hostConfig();
  const limits = [...hostChecks(app, config), ...agentChecks(app, config, scope.agentId, scope.model)].filter(
    ({ state }) => state !== "works",
  );
  const summary =
    app.faults.containSync("core", () => headline(buildReport(app, { sessionKey: scope.sessionKey }))) ?? [];
  const lines = [...summary, ...limits.map(({ name, state, detail }) => `${name} (${state}): ${detail}.`)];
  if (!isOwnerAlone(scope)) return lines;
  const { problems, ignored, chain } = app.settings.explain(scope);
  const warning = await app.faults.contain("core", () => capWarning(app));
  const faults = app.faults.list().filter(({ source }) => source !== "settings");
  return [
    ...(chain.length > 0 ? [`Profile: ${chain.join(" → ")}.`] : []),
    ...lines,
    ...(warning ? [warning] : []),
    ...problems.map((problem) => `Settings: ${describeProblem(problem)}`),
    ...(ignored.length > 0
      ? [
          `Ignored in this project's untrusted settings: ${ignored.map(({ message }) => message.split(":")[0]).join(", ")}.`,
        ]
      : []),
    ...faults
      .slice(-3)
      .map(
        ({ source, message, lastAt }) =>
          `Fault in ${source}, ${Math.round((app.now() - lastAt) / 60_000)} min ago: ${message}`,
      ),
  ];
}
