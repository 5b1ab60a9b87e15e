// The same failing call, or the same few in a circle.
import { hashOf } from "../../../../core/lib/index.ts";
import { type Cx, sharedMap, type ToolCall, type Verdict } from "../../../../core/sdk.ts";
import type { Ending } from "./deeds.ts";

const LONGEST_CIRCLE = 4;
const TELL_AT = 3;
const ASK_AT = 6;

type Step = { id: string; call: string; answer: string; failed: boolean; isTold?: boolean };

const runs = sharedMap<Step[]>("undo.steps", 500);

const keyOf = ({ scope }: ToolCall): string => `${scope.sessionKey}\n${scope.runId}`;
const signatureOf = ({ tool, command, workdir, params }: ToolCall): string =>
  hashOf(JSON.stringify([tool, command ?? params, workdir]));

/** A call can be reported twice, by its end and by its result, in either order. */
export function noteStep(cx: Cx, call: ToolCall, { failed, output }: Ending): void {
  const steps = cx.state(runs).get(keyOf(call)) ?? [];
  if (call.scope.local || steps.some(({ id }) => id === call.id)) return;
  // Times and ids differ between runs that are otherwise the same.
  const answer = hashOf(output.slice(-2000).replace(/\d+/g, "0"));
  steps.push({ id: call.id, call: signatureOf(call), answer, failed });
  cx.state(runs).set(keyOf(call), steps.slice(-LONGEST_CIRCLE * ASK_AT));
}

/** The shortest circle with a failure in it that the last steps went round this often. */
function circleIn(steps: readonly Step[], rounds: number): Step[] | undefined {
  for (let size = 1; size <= LONGEST_CIRCLE && size * rounds <= steps.length; size++) {
    const circle = steps.slice(-size);
    const repeats = steps
      .slice(-size * rounds)
      .every(({ call, answer }, i) => call === circle[i % size]?.call && answer === circle[i % size]?.answer);
    if (repeats && circle.some(({ failed }) => failed)) return circle;
  }
  return undefined;
}

export function loopNotice(cx: Cx, call: ToolCall): string | undefined {
  const steps = cx.state(runs).get(keyOf(call)) ?? [];
  const circle = circleIn(steps, TELL_AT);
  if (!circle) return undefined;
  const wasTold = steps.slice(-circle.length * TELL_AT).some(({ isTold }) => isTold);
  for (const step of circle) step.isTold = true;
  if (wasTold) return undefined;
  const what =
    circle.length === 1 ? "this call has failed" : `the same ${circle.length} calls have gone round and failed`;
  return `[Chela: ${what} the same way ${TELL_AT} times. Find the cause, try another way, or tell the user what stops you. Round ${ASK_AT} needs the owner.]`;
}

export function askAboutLoop(cx: Cx<"host">, call: ToolCall): Verdict | undefined {
  const steps = cx.state(runs).get(keyOf(call)) ?? [];
  const [first] = circleIn(steps, ASK_AT - 1) ?? [];
  if (!first || first.call !== signatureOf(call)) return undefined;
  const [title, description] =
    cx.language(call.scope) === "zh"
      ? ["智能体在原地打转", `同样的调用（${call.tool}）已经以同样的方式失败了 ${ASK_AT - 1} 轮。要让它继续吗？`]
      : [
          "The agent is going in circles",
          `The same calls (${call.tool}) have failed the same way for ${ASK_AT - 1} rounds. Let it go on?`,
        ];
  const onResolution = (decision: string): void => {
    if (decision.startsWith("allow")) cx.state(runs).delete(keyOf(call));
  };
  return { ask: { title, description, severity: "warning", allowedDecisions: ["allow-once", "deny"], onResolution } };
}
