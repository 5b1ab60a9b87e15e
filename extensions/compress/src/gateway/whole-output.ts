import type { App } from "../../../../core/app.ts";
import type { ToolResult } from "../../../../core/stages.ts";
import { asString } from "../../../../core/values.ts";
import { takeCapture } from "./capture.ts";

/** The host hands middleware this many characters, less one where that would split a pair. */
const MIDDLEWARE_CHARS = 100_000;
const POLL_GAP = /^(?:\[earlier output was discarded.*\n\n)?\[earlier output is omitted from this poll/;
const LOST_START = "[earlier output was discarded at the retention cap";

export interface WholeOutput {
  text: string;
  exitCode?: number;
}

export function isCutByHost(text: string): boolean {
  return text.length === MIDDLEWARE_CHARS || text.length === MIDDLEWARE_CHARS - 1;
}

export function fragmentNote({ command, exitCode }: ToolResult): string {
  const lost = command && exitCode === undefined ? "Its end and its exit code are" : "Its end is";
  const advice = command ? " To read it, send the output to a file." : "";
  return `[Fragment: the host passed on only ${MIDDLEWARE_CHARS} characters of this output. ${lost} missing.${advice}]\n`;
}

/** All that a command printed, where the host passed on only a part and the rest can be had. */
export async function wholeOutputOf(app: App, result: ToolResult): Promise<WholeOutput | undefined> {
  const { call, startedBy, details, originals, texts } = result;
  const isPoll = call.tool === "process" && call.params.action === "poll";
  if ((call.tool !== "exec" && !isPoll) || call.via === "code_mode" || details.status === "running") return undefined;
  const [arrived = ""] = originals;
  // Details too large to pass on hide the status, and then only the text says that the command is over.
  if (isPoll && details.truncated && !/\nProcess (?:exited|stopped) /.test(arrived.slice(-1000))) return undefined;

  const isPart = isCutByHost(arrived) || POLL_GAP.test(arrived) || arrived.startsWith(LOST_START);
  // An earlier stage's rewrite must not be undone.
  const wanted = isPart && texts.length === 1 && texts[0] === arrived;
  const captured = await takeCapture(app, startedBy ?? call, wanted);
  const text = captured?.text ?? (wanted && isPoll ? asString(details.aggregated) : undefined);
  if (!text) return undefined;
  const exitCode = captured?.exitCode ?? result.exitCode;
  return { text, exitCode };
}

/** How a command ended, for output that lacks the host's own last line. */
export function endingOf({ exitCode }: WholeOutput): string {
  return exitCode === undefined
    ? "\n\n(Command was stopped before it finished)"
    : `\n\n(Command exited with code ${exitCode})`;
}
