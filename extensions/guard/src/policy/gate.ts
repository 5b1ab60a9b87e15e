import type { App } from "../../../../core/runtime/runtime.ts";
import type { Approval, ToolCall, Verdict } from "../../../../core/contract/stages.ts";
import { clipLine } from "../../../../core/lib/text/clip.ts";
import { exhaustedBudget, limitMessage } from "../budget/meter.ts";
import { speaker } from "../language.ts";
import { FAMILIES } from "../risk/finding.ts";
import { stops } from "../risk/thresholds.ts";
import { runOf } from "../runs.ts";
import { guardSettings, onlyObserves } from "../settings.ts";
import { type CallRecord, closeRecord, openRecord, summaryOf } from "./audit.ts";
import { addHold, dropHold, findHold } from "./holds.ts";
import { type Judgement, judgeCall } from "./judge.ts";

const why = ({ reasons, score }: Judgement): string =>
  reasons.length > 0 ? `it ${reasons.slice(0, 3).join("; it ")}` : `it scores ${score}`;

function heldMessage(app: App, code: string, judgement: Judgement): string {
  return `Chela is holding this call for the owner: ${why(judgement)}. It has not run. Tell the user that the owner can permit it with "/${app.pluginId} allow ${code}"; then repeat it exactly. Do not reach the same end another way. ${judgement.safer ?? ""}`.trim();
}

/** An approval covers what the run has done so far, so the count starts again. */
function approve(app: App, record: CallRecord, approver: string): void {
  Object.assign(record, { decision: "approved", approver });
  runOf(app, record.call.scope).counts = { delete: 0, send: 0 };
}

function promptFor(app: App, record: CallRecord, judgement: Judgement, code: string): Approval {
  const { call } = record;
  const say = speaker(app, call.scope);
  const summary = clipLine(summaryOf(call), 260);
  const risk = say(`Why: ${clipLine(why(judgement), 170)}.`, `原因：${FAMILIES[judgement.family ?? "rule"].zh}。`);
  return {
    title: say(`Allow this ${call.tool} call?`, `允许这次 ${call.tool} 调用吗？`),
    description: `${summary}\n${risk}\n${say("To answer later:", "稍后批准：")} /${app.pluginId} allow ${code}`,
    severity: judgement.factors.irreversibility > 0.4 ? "critical" : "warning",
    allowedDecisions: ["allow-once", "deny"],
    timeoutMs: app.settings.get(guardSettings, call.scope).approvalSeconds * 1000,
    timeoutReason: heldMessage(app, code, judgement),
    async onResolution(decision) {
      if (decision === "allow-once") approve(app, record, "the approval prompt");
      else {
        Object.assign(
          record,
          decision === "deny" ? { decision: "denied", approver: "the approval prompt" } : { decision: "held" },
        );
        closeRecord(app, call);
      }
      if (record.decision !== "held")
        await app.faults.contain("guard", () => dropHold(app, { code, sessionKey: call.scope.sessionKey }));
    },
  };
}

async function confirm(app: App, record: CallRecord, judgement: Judgement): Promise<Verdict | undefined> {
  const { call } = record;
  const earlier = findHold(app, call);
  if (earlier?.approver && (await dropHold(app, earlier))) return void approve(app, record, earlier.approver);
  const waiting = earlier?.approver ? undefined : earlier;
  const code = waiting?.code ?? (await addHold(app, call, summaryOf(call), why(judgement)));
  // A prompt goes to the chat that the turn came from, so only the owner's own turns get one, and only once.
  const canPrompt = call.scope.origin === "person" && call.scope.isOwner && !waiting;
  record.decision = canPrompt ? "asked" : "held";
  return canPrompt ? { ask: promptFor(app, record, judgement, code) } : { block: heldMessage(app, code, judgement) };
}

/** Decides one tool call. */
export async function gate(app: App, call: ToolCall): Promise<Verdict | undefined> {
  const record = openRecord(app, call);
  // Code Mode's script never comes here, so an `exec` that is shaped like one still runs its command in a shell.
  const params = call.tool === "exec" && "command" in call.params ? { ...call.params, code: undefined } : call.params;
  const judgement = judgeCall(app, { ...call, params });
  const spent = exhaustedBudget(app, call.scope);
  const { score, reasons, counts } = judgement;
  const action = spent ? "block" : judgement.action;
  call.risk = { score, action, reasons: spent ? [`is over the budget ${spent.name}`, ...reasons] : reasons };

  if (!stops(action)) {
    const total = runOf(app, call.scope).counts;
    total.delete += counts.delete;
    total.send += counts.send;
    return undefined;
  }
  if (onlyObserves(app, call.scope)) {
    record.decision = "observed";
    return undefined;
  }
  if (spent) return { block: `${limitMessage(app, call.scope, spent)} Call no more tools: tell the user this now.` };
  if (action === "confirm") return confirm(app, record, judgement);
  return {
    block:
      `Chela blocked this call: ${why(judgement)}. Do not reach the same end another way. ${judgement.safer ?? ""}`.trim(),
  };
}
