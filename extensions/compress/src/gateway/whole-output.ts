import { asString } from "../../../../core/lib/index.ts";
import type { Cx, ToolResult } from "../../../../core/sdk.ts";
import { isCutByHost } from "../../../../hosts/openclaw/rules/result-cap.ts";
import { takeCapture, type WholeOutput } from "./capture.ts";

const POLL_GAP = /^(?:\[earlier output was discarded.*\n\n)?\[earlier output is omitted from this poll/;
const LOST_START = "[earlier output was discarded at the retention cap";

/** All that a command printed, where the host passed on only a part and the rest can be had. */
export async function wholeOutputOf(cx: Cx, result: ToolResult): Promise<WholeOutput | undefined> {
  const { call, startedBy, details, originals, texts } = result;
  const isPoll = call.tool === "process" && call.params.action === "poll";
  if ((call.tool !== "exec" && !isPoll) || call.via === "code_mode" || details.status === "running") return undefined;
  const [arrived = ""] = originals;
  // Details too large to pass on hide the status, and then only the text says that the command is over.
  if (isPoll && details.truncated && !/\nProcess (?:exited|stopped) /.test(arrived.slice(-1000))) return undefined;

  const isPart = isCutByHost(arrived) || POLL_GAP.test(arrived) || arrived.startsWith(LOST_START);
  // An earlier stage's rewrite must not be undone.
  const wanted = isPart && texts.length === 1 && texts[0] === arrived;
  const captured = await takeCapture(cx, startedBy ?? call, wanted);
  const text = captured?.text ?? (wanted && isPoll ? asString(details.aggregated) : undefined);
  if (!text) return undefined;
  const exitCode = captured?.exitCode ?? result.exitCode;
  return { ...captured, text, exitCode };
}

/** A view of the output, with what the host would have said around it. */
export function framed(view: string, { exitCode, lostStart }: WholeOutput): string {
  const start = lostStart ? "[earlier output was discarded: this is from the last 16 MB]\n" : "";
  const ending = exitCode === undefined ? "was stopped before it finished" : `exited with code ${exitCode}`;
  return `${start}${view}\n\n(Command ${ending})`;
}

/** The start and the end of an output that was not shortened to `chars`, as the host shows one without middleware. */
export function bothEnds(whole: WholeOutput, chars: number, marker = ""): string {
  const { text } = whole;
  if (text.length <= chars) return framed(text, whole);
  const [head, tail] = [text.slice(0, chars / 2), text.slice(-chars / 2)];
  const gap = `[… ${text.length - head.length - tail.length} characters left out, unread${marker && ` ${marker}`}]`;
  return framed(`${head}\n${gap}\n${tail}`.toWellFormed(), whole);
}
