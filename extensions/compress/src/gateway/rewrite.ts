import { clipLine, estimateTokens, formatMarker, redactSecrets } from "../../../../core/lib/index.ts";
import { type Cx, canRetrieve, type ToolResult } from "../../../../core/sdk.ts";
import { hostCapChars } from "../../../../hosts/openclaw/rules/result-cap.ts";
import type { PlainOptions } from "../engine/types.ts";
import { isExemptTool } from "../exempt.ts";
import { compressSettings } from "../settings.ts";
import type { WholeOutput } from "./capture.ts";
import { inView, rememberView } from "./in-view.ts";
import { optionsFor, planFor } from "./planner.ts";
import { learnedBias, noteCut } from "./regret.ts";
import { bothEnds, framed, wholeOutputOf } from "./whole-output.ts";

const HOST_ENDING =
  /\n\n(?:\(Command exited with code -?\d+\)|Process (?:exited with|stopped by|still running)[^\n]*)$/;
/** Room for the notes and the envelope around a text. */
const SLACK = 0.85;

function isExempt(cx: Cx<"bundle">, { call, nested }: ToolResult): boolean {
  return (call.via === "code_mode" ? nested : [call]).some(({ tool }) => isExemptTool(cx, call.scope, tool));
}

function hostCap({ call, shownChars = Infinity }: ToolResult, text: string): number {
  return Math.min(shownChars, hostCapChars(call.scope.windowTokens, text.slice(0, 4000)));
}

function optionsOf(cx: Cx<"capability" | "db">, result: ToolResult, exitCode: number | undefined): PlainOptions {
  const { call, command } = result;
  const { scope } = call;
  const { mode, repeats, learn } = cx.settings.get(compressSettings, scope);
  const defaults = optionsFor(cx, scope);
  const isShell = command !== undefined || call.via === "code_mode";
  const words = isShell
    ? []
    : Object.values(call.params).filter((value) => typeof value === "string" && value.length < 300);
  return {
    ...defaults,
    query: [defaults.query, ...words].join(" "),
    command,
    exitCode: exitCode ?? Number(result.isError),
    lossless: defaults.lossless || !canRetrieve(scope),
    inView: repeats && mode === "on" ? inView(cx, scope) : [],
    biasByKind: learn ? cx.faults.containSync(() => learnedBias(cx, scope)) : undefined,
  };
}

/** One text as the model should read it, or nothing when it stays as it arrived. */
async function shortened(
  cx: Cx<"archive" | "capability" | "db" | "rootDir" | "usage">,
  result: ToolResult,
  arrived: string,
  whole?: WholeOutput,
): Promise<string | undefined> {
  const { call, command } = result;
  const { scope } = call;
  const { mode, minChars, learn } = cx.settings.get(compressSettings, scope);
  if (arrived.length < minChars) return undefined;
  // The host's last line is no part of the output: it would make JSON look broken.
  const hostEnding = HOST_ENDING.exec(arrived.slice(-200))?.[0] ?? "";
  // Long output takes the exit code out of the details.
  const statedCode = /code (-?\d+)/.exec(hostEnding)?.[1];
  const content = whole?.text ?? arrived.slice(0, arrived.length - hostEnding.length);
  const cap = Math.min(hostCap(result, content), whole ? arrived.length : Infinity);
  const options = {
    ...optionsOf(
      cx,
      result,
      whole?.exitCode ?? result.exitCode ?? (statedCode === undefined ? undefined : Number(statedCode)),
    ),
    maxChars: content.length > cap ? Math.floor(cap * SLACK) : cap,
  };
  const { compressed, markers, kind } = await planFor(cx, scope, content, options);

  const label = `\`${clipLine(redactSecrets(command ?? `${call.tool} ${JSON.stringify(call.params)}`), 80)}\``;
  const text = whole ? framed(compressed, whole) : compressed + hostEnding;
  const isChanged = compressed !== content || whole !== undefined;
  const [hash] = markers;
  if (whole && text.length > cap) return undefined;
  if (mode !== "observe") {
    if (hash) await cx.archive.put(scope, { text: content, label: `${call.tool}: ${command ?? label}`, kind });
    if (hash && learn && kind !== "repeat") noteCut(cx, scope, { hash, kind, command });
    if (kind !== "repeat" && text.length <= cap) rememberView(cx, scope, { label, text: compressed });
  }
  if (!isChanged) return undefined;
  const received = (each: string): number => estimateTokens(each.slice(0, cap));
  const cause = mode === "observe" ? "observed" : "compression";
  cx.usage.recordSaving(scope, {
    cause,
    tool: call.tool,
    kind,
    tokensBefore: received(arrived),
    tokensAfter: received(text),
  });
  return mode === "observe" ? undefined : text;
}

/** A whole output that was not shortened still shows its end, which what arrived does not. */
async function unshortened(cx: Cx<"archive">, result: ToolResult, whole: WholeOutput): Promise<string> {
  const { scope } = result.call;
  const { text } = whole;
  const isKept = canRetrieve(scope) && cx.settings.get(compressSettings, scope).mode !== "observe";
  const archive = (): Promise<string> => cx.archive.put(scope, { text, label: `exec: ${result.command}` });
  const hash = isKept ? await cx.faults.contain(archive) : undefined;
  const chars = Math.floor(Math.min(hostCap(result, text), hostCap(result, text.slice(-4000))) * SLACK);
  const rows = text.slice(chars / 2, -chars / 2).split("\n").length;
  return bothEnds(whole, chars, hash && formatMarker(hash, rows));
}

/** The `rewrite` stage. Whatever goes wrong with one text, such as a full disk, that text arrives as it came. */
export async function rewrite(
  cx: Cx<"archive" | "bundle" | "capability" | "db" | "rootDir" | "usage">,
  result: ToolResult,
): Promise<string[]> {
  const whole = await cx.faults.contain(() => wholeOutputOf(cx, result));
  const isLeftAlone = isExempt(cx, result);
  const texts: string[] = [];
  for (const arrived of result.texts) {
    const text = isLeftAlone ? undefined : await cx.faults.contain(() => shortened(cx, result, arrived, whole));
    texts.push(text ?? (whole ? await unshortened(cx, result, whole) : arrived));
  }
  if (whole) result.restored = true;
  return texts;
}

/** What the stage would have saved on a recorded result. */
export async function estimate(
  cx: Cx<"bundle" | "rootDir">,
  result: ToolResult,
): Promise<{ tokensSaved: number } | undefined> {
  if (isExempt(cx, result)) return undefined;
  const { scope } = result.call;
  const text = result.originals.join("\n");
  const { command, exitCode } = result;
  const options = { ...optionsFor(cx, scope), query: scope.request, command, exitCode, lossless: false };
  const received = (each: string): number => estimateTokens(each.slice(0, hostCap(result, text)));
  return { tokensSaved: received(text) - received((await planFor(cx, scope, text, options)).compressed) };
}
