import type { Runtime } from "../../../core/runtime/index.ts";
import type { ToolResult } from "../../../core/sdk.ts";
import { isCutByHost, MIDDLEWARE_CHARS } from "../rules/result-cap.ts";
import { reportedExit } from "./exits.ts";

function fragmentNote(isRun: boolean, exitCode: number | undefined): string {
  const cut = `the host passed on only ${MIDDLEWARE_CHARS} characters of this output, and its end is missing`;
  if (!isRun) return `[Fragment: ${cut}.]\n`;
  const outcome =
    exitCode === undefined
      ? "The run's outcome is unknown: what follows does not show that it succeeded."
      : `The command exited with code ${exitCode}.`;
  return `[Fragment: ${cut}. ${outcome} To see the end, run it again, if that is safe, with its output sent to a file, and read the file's tail.]\n`;
}

/** The texts, with a note on each whose end the host cut off for the middleware and no stage brought back. */
export async function markFragments(runtime: Runtime, result: ToolResult): Promise<readonly string[]> {
  const { call, command, originals, texts, restored } = result;
  if (restored || !originals.some(isCutByHost)) return texts;
  const exitCode = result.exitCode ?? (await runtime.faults.contain(() => reportedExit(runtime, call)));
  const note = fragmentNote(command !== undefined, exitCode);
  // The host refuses a longer block, and shows the model far less than this anyway.
  return texts.map((text, at) =>
    isCutByHost(originals[at] ?? "") ? (note + text).slice(0, MIDDLEWARE_CHARS).toWellFormed() : text,
  );
}
