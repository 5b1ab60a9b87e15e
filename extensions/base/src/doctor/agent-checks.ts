import { RETRIEVE_TOOL } from "../../../../core/lib/index.ts";
import type { AgentRuntime, Check, Cx, Running } from "../../../../core/sdk.ts";

type Finding = Pick<Check, "state" | "detail" | "fix" | "zh">;

const RUNNERS = { embedded: "embedded runner", codex: "Codex", cli: "CLI back end" };

function describeRuntime({ model, runner, codeMode, sandboxed }: AgentRuntime): string {
  const mode = codeMode === "auto" ? "Code Mode where the model prefers it" : `Code Mode ${codeMode ? "on" : "off"}`;
  return [model, RUNNERS[runner], runner === "embedded" && mode, sandboxed && "sandboxed"].filter(Boolean).join(", ");
}

/** What a runner does to an extension follows from the stages that the extension uses. */
function runnerFindings({ stages = {} }: Running, runtime: AgentRuntime): Finding[] {
  const fix = runtime.howToEmbed;
  const runner = RUNNERS[runtime.runner];
  const findings: Finding[] = [];
  if (runtime.runner === "embedded") {
    if (stages.inspect && runtime.codeMode === true) {
      findings.push({
        // It is no fault, and nothing can be done about it.
        state: "works",
        detail: "in Code Mode it reads what a script hands the model, not what the script consumes",
      });
    }
    return findings;
  }
  if (stages.rewrite)
    findings.push({
      state: "inactive",
      detail: `${runner} keeps its own tool output, so none is shortened`,
      fix,
      zh: `${runner} 自行处理工具输出，无法压缩。${fix}`,
    });
  else if (stages.inspect || stages.delivered)
    findings.push({
      state: "partial",
      detail: `${runner} does not show it tool output`,
      fix,
      zh: `${runner} 不提供工具输出。${fix}`,
    });
  if (stages.call || stages.decided)
    findings.push({
      state: "partial",
      detail: `${runner} may run a tool without asking plugins first`,
      fix,
      zh: `${runner} 可能不经检查就运行工具。${fix}`,
    });
  if (stages.turnStart || stages.modelCall)
    findings.push({
      state: "partial",
      detail: `${runner} may not report every turn and model call`,
      fix,
      zh: `${runner} 可能漏报回合和模型调用。${fix}`,
    });
  return findings;
}

function toolFindings({ host }: Cx<"host">, agentId: string, { tools, stages }: Running): Finding[] {
  const needed = [...tools.map((tool) => tool.name), ...(stages?.rewrite ? [RETRIEVE_TOOL] : [])];
  return [...Map.groupBy(needed, (tool) => host.agents.howToShow(agentId, tool))].flatMap(([fix, hidden]) => {
    const effect = hidden.includes(RETRIEVE_TOOL) ? ", so nothing is cut from its view" : "";
    return fix
      ? [
          {
            state: "partial" as const,
            detail: `the agent cannot see ${hidden.join(", ")}${effect}`,
            fix,
            zh: `智能体看不到 ${hidden.join("、")}。${fix}`,
          },
        ]
      : [];
  });
}

/** What works, is partial or is inactive for one agent. */
export function agentChecks(cx: Cx<"bundle" | "host">, agentId: string, model?: string): Check[] {
  const runtime = cx.host.agents.runtimeOf(agentId, model);
  const checks: Check[] = [{ agentId, name: "runtime", state: "works", detail: describeRuntime(runtime) }];
  if (runtime.maybeCodex) {
    const detail =
      "the host may run this model through Codex, where output is not compressed and calls may go unchecked";
    checks.push({
      agentId,
      name: "runtime",
      state: "partial",
      detail,
      fix: runtime.howToEmbed,
      zh: `此模型可能通过 Codex 运行，届时输出不会压缩，调用也可能未经检查。${runtime.howToEmbed}`,
    });
  }
  for (const extension of cx.bundle.extensions) {
    const findings = [...runnerFindings(extension, runtime), ...toolFindings(cx, agentId, extension)];
    if (findings.length === 0) findings.push({ state: "works", detail: "nothing in this runtime limits it" });
    checks.push(...findings.map((finding) => ({ agentId, name: extension.id, ...finding })));
  }
  return checks;
}
