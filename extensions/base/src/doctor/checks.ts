import { describeProblem, type SettingsScope } from "../../../../core/admin.ts";
import { messageOf } from "../../../../core/lib/index.ts";
import { type Check, type Cx, generalSettings } from "../../../../core/sdk.ts";
import { agentChecks } from "./agent-checks.ts";
import { dataChecks } from "./data-checks.ts";

function workspaceScope(cx: Cx<"host">, agentId: string): SettingsScope {
  const workspace = cx.host.agents.workspaceOf(agentId);
  return { agentId, workspace, project: workspace };
}

function settingsChecks(cx: Cx<"bundle" | "host">): Check[] {
  const problems = cx.host.agents.ids().flatMap((agentId) => cx.settings.explain(workspaceScope(cx, agentId)).problems);
  const fix = "Mend the file. Until then its last good settings stay in force.";
  const checks = [...new Set(problems.map(describeProblem))].map(
    (detail): Check => ({
      name: "settings",
      state: "broken",
      detail,
      fix,
      zh: `设置有误，请修改；在此之前沿用上一次正确的设置。${detail}`,
    }),
  );
  const off = cx.bundle.installed.filter((extension) => !cx.bundle.extensions.includes(extension));
  return [
    ...(checks.length > 0 ? checks : [{ name: "settings", state: "works" as const, detail: "no mistakes found" }]),
    ...off.map(
      ({ id }): Check => ({
        name: id,
        state: "inactive",
        detail: "switched off",
        fix: `Send /${cx.pluginId} on ${id}, or set ${id}.enabled to true.`,
        zh: `已关闭。发送 /${cx.pluginId} on ${id} 可开启。`,
      }),
    ),
  ];
}

export async function installationChecks(
  cx: Cx<"archive" | "bundle" | "dataDir" | "db" | "host" | "bundle" | "redis">,
): Promise<Check[]> {
  const modelOf = (agentId: string): string | undefined =>
    cx.settings.get(generalSettings, workspaceScope(cx, agentId)).model;
  return [
    ...cx.host.config.checks(),
    ...settingsChecks(cx),
    ...(await dataChecks(cx)),
    ...cx.host.agents.ids().flatMap((agentId) => agentChecks(cx, agentId, modelOf(agentId))),
  ];
}

/** Every extension's checks. Where an extension reports a limit for an agent, the general "works" gives way. */
export async function allChecks(cx: Cx<"bundle">): Promise<Check[]> {
  const checks: Check[] = [];
  for (const extension of cx.bundle.extensions) {
    try {
      checks.push(...((await extension.doctor?.()) ?? []));
    } catch (error) {
      checks.push({ name: extension.id, state: "broken", detail: `its checks could not run: ${messageOf(error)}` });
    }
  }
  const isLimited = ({ name, agentId }: Check): boolean =>
    checks.some((other) => other.state !== "works" && other.name === name && (other.agentId ?? agentId) === agentId);
  return checks.filter(
    (check) => check.state !== "works" || !check.agentId || check.name === "runtime" || !isLimited(check),
  );
}
