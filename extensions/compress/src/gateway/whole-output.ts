import type { Cx, ToolResult } from "../../../../core/sdk.ts";
import { takeCapture, type WholeOutput } from "./capture.ts";

/** All that a command printed, where the host passed on only a part and the rest can be had. */
export async function wholeOutputOf(cx: Cx<"host">, result: ToolResult): Promise<WholeOutput | undefined> {
  const { call, startedBy, originals, texts } = result;
  const run = cx.host.output.endedRun(result);
  if (!run) return undefined;
  // An earlier stage's rewrite must not be undone.
  const wanted = run.isPart && texts.length === 1 && texts[0] === originals[0];
  const captured = await takeCapture(cx, startedBy ?? call, wanted);
  const text = captured?.text ?? (wanted ? run.whole : undefined);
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
