import type { App } from "../../../../core/runtime/runtime.ts";
import { RETRIEVE_TOOL } from "../../../../core/lib/marker.ts";
import type { Check, Extension, HostConfig } from "../../../../core/contract/extension.ts";
import { type AgentRuntime, hiddenBy, runtimeOf } from "../../../../hosts/openclaw/rules/agents.ts";

type Finding = Pick<Check, "state" | "detail" | "fix">;

const RUNNERS = { embedded: "embedded runner", codex: "Codex", cli: "CLI back end" };

function describeRuntime({ model, runner, codeMode, sandboxed }: AgentRuntime): string {
  const mode = codeMode === "auto" ? "Code Mode where the model prefers it" : `Code Mode ${codeMode ? "on" : "off"}`;
  return [model, RUNNERS[runner], runner === "embedded" && mode, sandboxed && "sandboxed"].filter(Boolean).join(", ");
}

function useEmbedded({ model = "PROVIDER/MODEL" }: AgentRuntime): string {
  return `To use the embedded runner, set agents.defaults.models["${model}"].agentRuntime.id to "openclaw".`;
}

/** What a runner does to an extension follows from the stages that the extension uses. */
function runnerFindings({ stages = {} }: Extension, runtime: AgentRuntime): Finding[] {
  const fix = useEmbedded(runtime);
  const runner = RUNNERS[runtime.runner];
  const findings: Finding[] = [];
  if (runtime.runner === "embedded") {
    if (stages.inspect && runtime.codeMode === true) {
      findings.push({
        state: "partial",
        detail: "in Code Mode it reads what a script hands the model, not what the script consumes",
      });
    }
    return findings;
  }
  if (stages.rewrite)
    findings.push({ state: "inactive", detail: `${runner} keeps its own tool output, so none is shortened`, fix });
  else if (stages.inspect || stages.delivered)
    findings.push({ state: "partial", detail: `${runner} does not show it tool output`, fix });
  if (stages.call || stages.decided)
    findings.push({ state: "partial", detail: `${runner} may run a tool without asking plugins first`, fix });
  if (stages.turnStart || stages.modelCall)
    findings.push({ state: "partial", detail: `${runner} may not report every turn and model call`, fix });
  return findings;
}

function toolFindings(app: App, config: HostConfig, agentId: string, extension: Extension): Finding[] {
  const needed = [
    ...(extension.tools ?? []).map((tool) => tool.name),
    ...(extension.stages?.rewrite ? [RETRIEVE_TOOL] : []),
  ];
  const bySetting = Map.groupBy(needed, (tool) => hiddenBy(config, agentId, tool, app.pluginId));
  return [...bySetting].flatMap(([setting, tools]) => {
    if (setting === undefined) return [];
    const effect = tools.includes(RETRIEVE_TOOL) ? ", so nothing is cut from its view" : "";
    const fix = setting.endsWith("deny") ? `Remove them from ${setting}.` : `Add them to ${setting}.`;
    const bySetup =
      setting.includes("sandbox") && !setting.endsWith("deny") ? ` "openclaw ${app.pluginId} setup" does that.` : "";
    return [
      { state: "partial" as const, detail: `the agent cannot see ${tools.join(", ")}${effect}`, fix: fix + bySetup },
    ];
  });
}

/** What works, is partial or is inactive for one agent. */
export function agentChecks(app: App, config: HostConfig, agentId: string, model?: string): Check[] {
  const runtime = runtimeOf(config, agentId, model);
  const checks: Check[] = [{ agentId, name: "runtime", state: "works", detail: describeRuntime(runtime) }];
  if (runtime.maybeCodex) {
    const detail =
      "the host may run this model through Codex, where output is not compressed and calls may go unchecked";
    checks.push({ agentId, name: "runtime", state: "partial", detail, fix: useEmbedded(runtime) });
  }
  for (const extension of app.extensions) {
    const findings = [...runnerFindings(extension, runtime), ...toolFindings(app, config, agentId, extension)];
    if (findings.length === 0) findings.push({ state: "works", detail: "nothing in this runtime limits it" });
    checks.push(...findings.map((finding) => ({ agentId, name: extension.id, ...finding })));
  }
  return checks;
}
