// What must hold before a reply counts as the task's result.
import { stat } from "node:fs/promises";
import { asNumber, asRecord, clip, resolvePath, textOf } from "../../../../core/lib/index.ts";
import { type CallOutcome, type Cx, type SubagentAnswer, sharedMap, type ToolCall } from "../../../../core/sdk.ts";
import type { ClaimedTask } from "../daemon/ports.ts";
import { readReply } from "../messages/envelope.ts";
import type { AttemptOutcome } from "../tasks/attempts.ts";
import { endingOf } from "./endings.ts";

const OUTPUT_TAIL = 1000;

/** By session: its last call that could change a file. */
const lastChanges = sharedMap<{ command?: string; process?: unknown; exitCode?: number; output: string }>(
  "team.lastChanges",
  500,
);

export function noteForCheck(cx: Cx, { kind, command, params, scope }: ToolCall, { result }: CallOutcome): void {
  const { content, details } = asRecord(result);
  const { exitCode, sessionId } = asRecord(details);
  const ending = { exitCode: asNumber(exitCode), output: textOf(content).slice(-OUTPUT_TAIL) };
  const last = cx.state(lastChanges).get(scope.sessionKey);
  if (kind === "shell" || kind === "write")
    cx.state(lastChanges).set(scope.sessionKey, { command: command?.trim(), process: sessionId, ...ending });
  else if (kind === "process" && last?.process && last.process === params.sessionId && ending.exitCode !== undefined)
    Object.assign(last, ending);
}

export const beginChecks = (cx: Cx, sessionKey: string): void => void cx.state(lastChanges).delete(sessionKey);

/**
 * The member runs the command itself, and the host's exit code is read. Run from here, it would pass by the guard,
 * the sandbox and the host's approvals.
 */
export async function failedCheck(cx: Cx<"sessions">, { check, claim }: ClaimedTask): Promise<string | undefined> {
  if (check?.file) {
    const { sandboxDir, cwd } = cx.sessions.get(claim.sessionKey);
    const found = await stat(resolvePath(sandboxDir ?? cwd, check.file)).catch(() => undefined);
    if (!found?.size) return `the file ${check.file} is ${found ? "empty" : "missing"}`;
  }
  if (!check?.command) return undefined;
  const last = cx.state(lastChanges).get(claim.sessionKey);
  if (last?.command !== check.command.trim() || last.exitCode === undefined)
    return `\`${check.command}\` was not run to its end, exactly so, as the last command`;
  return last.exitCode === 0 ? undefined : `\`${check.command}\` exited with ${last.exitCode}: ${last.output}`;
}

export interface Demands {
  schema?: string;
  check?(): Promise<string | undefined>;
  /** What the member's own calls say against its reply. */
  dispute?(reply: string): string | undefined;
}

/** Holds a reply to its schema and its check, with one chance of repair. */
export async function checkedReply(
  ask: (message: string) => Promise<SubagentAnswer>,
  message: string,
  { schema, check, dispute }: Demands = {},
): Promise<AttemptOutcome> {
  for (let next = message, isRepair = false; ; isRepair = true) {
    const answer = await ask(next);
    if ("error" in answer) return { kind: "failed", error: answer.error };
    const reply = schema ? await readReply(schema, answer.text) : undefined;
    if (reply && "error" in reply) return { kind: "failed", error: reply.error };
    const ending =
      reply && "data" in reply ? { kind: "done" as const, text: JSON.stringify(reply.data) } : endingOf(answer.text);
    if (ending.kind !== "done") return ending;
    // A retry would not know of the calls that belie the claim, and could pass by repeating it.
    const fact = dispute?.(answer.text);
    if (fact)
      return {
        kind: "declined",
        text: `its reply does not match its own calls: ${fact} It said: ${clip(answer.text, 500)}`,
      };
    if (reply && "problem" in reply) {
      if (isRepair)
        return { kind: "failed", error: `its reply broke the protocol twice: ${reply.problem}`, giveUp: "agent" };
      next = `Your reply cannot be used: ${reply.problem}\nReply again with only JSON that fits this schema: ${schema}`;
      continue;
    }
    const problem = await check?.();
    if (!problem) return ending;
    if (isRepair) return { kind: "failed", error: `its check did not hold: ${problem}` };
    next = `The task is not done yet: ${problem}\nPut that right, then give your whole result again, or begin with "FAILED:".`;
  }
}
