import { clipLine, DAY_MS, literal } from "../../../../core/lib/index.ts";
import type { Approval, Cx, ToolCall, Verdict } from "../../../../core/sdk.ts";
import { exhaustedBudget, limitMessage } from "../budget/meter.ts";
import { FAMILIES } from "../risk/finding.ts";
import { stops } from "../risk/thresholds.ts";
import { isUnattended, runOf } from "../runs.ts";
import { guardSettings, onlyObserves } from "../settings.ts";
import { readState, writeState } from "../store.ts";
import { type CallRecord, closeRecord, openRecord, summaryOf } from "./audit.ts";
import { addHold, dropHold, findHold } from "./holds.ts";
import { type Judgement, judgeCall } from "./judge.ts";

const why = ({ reasons, score }: Judgement): string =>
  reasons.length > 0 ? `it ${reasons.slice(0, 3).join("; it ")}` : `it scores ${score}`;

function heldMessage(cx: Cx, code: string, judgement: Judgement): string {
  return `Chela is holding this call for the owner: ${why(judgement)}. It has not run. Tell the user that the owner can permit it with "/${cx.pluginId} allow ${code}"; then repeat it exactly. Do not reach the same end another way. ${judgement.safer ?? ""}`.trim();
}

/** An approval covers what the run has done so far, so the count starts again. */
function approve(cx: Cx, record: CallRecord, approver: string): void {
  Object.assign(record, { decision: "approved", approver });
  if (record.risk) record.risk.passed = "approved";
  const run = runOf(cx, record.call.scope);
  run.counts = { delete: 0, send: 0 };
  run.permitted.add(record.call.id);
}

/** The owner's message allowed the call, so the question that may wait for it is answered. */
async function spendConsent(cx: Cx<"db" | "host" | "sessions">, record: CallRecord, waived: string[]): Promise<void> {
  const root = cx.sessions.get(record.call.scope.rootKey);
  for (const key of waived) runOf(cx, root).consent?.spent.add(key);
  approve(cx, record, root.senderId ?? "the owner");
  const hold = findHold(cx, record.call);
  if (hold) await dropHold(cx, hold);
}

/** Once a day is enough for each job. */
async function reportStop(
  cx: Cx<"capability" | "db" | "host" | "sessions">,
  call: ToolCall,
  judgement: Judgement,
  code?: string,
): Promise<void> {
  if (!isUnattended(cx, call.scope)) return;
  const { jobId, agentId } = cx.sessions.get(call.scope.rootKey);
  const key = `stopped ${jobId ?? "heartbeat"}`;
  if (cx.now() - Number(readState(cx, `agents/${agentId}`, key) ?? -Infinity) < DAY_MS) return;
  await writeState(cx, `agents/${agentId}`, key, String(cx.now()));
  const say = cx.speaker(call.scope);
  const job = literal(cx.sessions.jobName(jobId ?? ""));
  const summary = literal(summaryOf(call));
  const command = code ? `/${cx.pluginId} allow ${code}` : `/${cx.pluginId} rules`;
  const text = say(
    `Chela stopped ${jobId ? `the cron job ${job}` : "a heartbeat"} at ${summary}. Why: ${literal(why(judgement))}`,
    `Chela 拦下了${jobId ? `定时任务 ${job}` : "一次心跳"} 的操作 ${summary}。原因：${FAMILIES[judgement.family ?? "rule"].zh}。`,
  );
  await cx.capability("tellOwner")?.(key, {
    text: code || judgement.family === "rule" ? `${text}\n${command}` : text,
    ...(code && { button: { label: say("Allow once", "批准一次"), command } }),
  });
}

function promptFor(
  cx: Cx<"db" | "host" | "journal">,
  record: CallRecord,
  judgement: Judgement,
  code: string,
): Approval {
  const { call } = record;
  const say = cx.speaker(call.scope);
  const summary = clipLine(summaryOf(call), 260);
  const risk = say(`Why: ${clipLine(why(judgement), 170)}.`, `原因：${FAMILIES[judgement.family ?? "rule"].zh}。`);
  const command = `/${cx.pluginId} allow ${code}`;
  // A script's prompt dies when the model ends its turn, and its buttons with it.
  const askAgain = (): Promise<void> | undefined =>
    call.scope.route &&
    cx.host.gateway?.tell(call.scope.route, {
      text: `${say("Still waiting for you:", "仍在等待你的批准：")} ${literal(summary)}\n${command}`,
      button: { label: say("Allow once", "批准一次"), command },
    });
  return {
    title: say(`Allow this ${call.tool} call?`, `允许这次 ${call.tool} 调用吗？`),
    description: `${summary}\n${risk}\n${say("To answer later:", "稍后批准：")} ${command}`,
    severity: judgement.factors.irreversibility > 0.4 ? "critical" : "warning",
    allowedDecisions: ["allow-once", "deny"],
    timeoutMs: cx.settings.get(guardSettings, call.scope).approvalSeconds * 1000,
    timeoutReason: heldMessage(cx, code, judgement),
    async onResolution(decision) {
      if (decision === "allow-once") approve(cx, record, "the approval prompt");
      else {
        Object.assign(
          record,
          decision === "deny" ? { decision: "denied", approver: "the approval prompt" } : { decision: "held" },
        );
        closeRecord(cx, call);
      }
      if (record.decision !== "held")
        await cx.faults.contain(() => dropHold(cx, { code, sessionKey: call.scope.sessionKey }));
      else if (decision === "cancelled") await cx.faults.contain(askAgain);
    },
  };
}

async function confirm(
  cx: Cx<"capability" | "db" | "host" | "journal" | "sessions">,
  record: CallRecord,
  judgement: Judgement,
): Promise<Verdict | undefined> {
  const { call } = record;
  const earlier = findHold(cx, call);
  if (earlier?.approver && (await dropHold(cx, earlier))) return void approve(cx, record, earlier.approver);
  const waiting = earlier?.approver ? undefined : earlier;
  const code = waiting?.code ?? (await addHold(cx, call, summaryOf(call), why(judgement)));
  // A prompt goes to the chat that the turn came from, so only the owner's own turns get one, and once a turn.
  const { asked } = runOf(cx, call.scope);
  const canPrompt = call.scope.origin === "person" && call.scope.isOwner && !asked.has(code);
  asked.add(code);
  await reportStop(cx, call, judgement, code);
  record.decision = canPrompt ? "asked" : "held";
  return canPrompt ? { ask: promptFor(cx, record, judgement, code) } : { block: heldMessage(cx, code, judgement) };
}

/** Destroying a file that should have been saved first, and could not be, needs the owner. */
async function withUnsaved(cx: Cx<"capability">, call: ToolCall, judgement: Judgement): Promise<Judgement> {
  const [lost] =
    (!stops(judgement.action) && (await cx.faults.contain(() => cx.capability("unsavable")?.(call)))) || [];
  const reason = lost && `destroys ${lost.path}, which cannot be undone: ${lost.why}`;
  return reason ? { ...judgement, action: "confirm", reasons: [reason, ...judgement.reasons] } : judgement;
}

/** Decides one tool call. */
export async function gate(
  cx: Cx<"bundle" | "capability" | "dataDir" | "db" | "host" | "journal" | "sessions" | "usage">,
  call: ToolCall,
): Promise<Verdict> {
  const record = openRecord(cx, call);
  const judgement = await withUnsaved(cx, call, judgeCall(cx, call));
  const spent = exhaustedBudget(cx, call.scope);
  const { score, reasons, counts } = judgement;
  const action = spent ? "block" : judgement.action;
  const risk = { score, action, reasons: spent ? [`is over the budget ${spent.name}`, ...reasons] : reasons };
  record.risk = risk;

  if (!stops(action)) {
    if (judgement.waived) await spendConsent(cx, record, judgement.waived);
    const { counts: total, made } = runOf(cx, call.scope);
    for (const path of judgement.made ?? []) made.add(path);
    total.delete += counts.delete;
    total.send += counts.send;
    return { risk };
  }
  if (onlyObserves(cx, call.scope)) {
    record.decision = "observed";
    return { risk: { ...risk, passed: "observed" } };
  }
  if (spent)
    return { risk, block: `${limitMessage(cx, call.scope, spent)} Call no more tools: tell the user this now.` };
  if (action === "confirm") return { risk, ...(await confirm(cx, record, judgement)) };
  await reportStop(cx, call, judgement);
  return {
    risk,
    block:
      `Chela blocked this call: ${why(judgement)}. Do not reach the same end another way. ${judgement.safer ?? ""}`.trim(),
  };
}
