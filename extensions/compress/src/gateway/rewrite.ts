import { clipLine, estimateTokens, formatMarker, redactSecrets } from "../../../../core/lib/index.ts";
import { type Cx, canRetrieve, type ToolResult } from "../../../../core/sdk.ts";
import type { PlainOptions } from "../engine/types.ts";
import { isExemptTool } from "../exempt.ts";
import { compressSettings } from "../settings.ts";
import type { WholeOutput } from "./capture.ts";
import { inView, rememberView } from "./in-view.ts";
import { optionsFor, planFor } from "./planner.ts";
import { learnedBias, noteCut } from "./regret.ts";
import { bothEnds, framed, wholeOutputOf } from "./whole-output.ts";

/** Room for the notes and the envelope around a text. */
const SLACK = 0.85;

function isExempt(cx: Cx<"toolNames">, { call, nested }: ToolResult): boolean {
  return (call.via === "code_mode" ? nested : [call]).some(({ tool }) => isExemptTool(cx, call.scope, tool));
}

function hostCap({ host }: Cx<"host">, { call, shownChars = Infinity }: ToolResult, text: string): number {
  return Math.min(shownChars, host.tools.resultCapChars(call.scope.windowTokens, text.slice(0, 4000)));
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
  cx: Cx<"archive" | "capability" | "db" | "host" | "rootDir" | "usage">,
  result: ToolResult,
  arrived: string,
  whole?: WholeOutput,
): Promise<string | undefined> {
  const { call, command } = result;
  const { scope } = call;
  const { mode, minChars, learn } = cx.settings.get(compressSettings, scope);
  if (arrived.length < minChars) return undefined;
  // The host's last line is no part of the output: it would make JSON look broken.
  const { ending: hostEnding, exitCode: statedCode } = cx.host.output.endingOf(arrived);
  const content = whole?.text ?? arrived.slice(0, arrived.length - hostEnding.length);
  const cap = Math.min(hostCap(cx, result, content), whole ? arrived.length : Infinity);
  const options = {
    ...optionsOf(cx, result, whole?.exitCode ?? result.exitCode ?? statedCode),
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
async function unshortened(cx: Cx<"archive" | "host">, result: ToolResult, whole: WholeOutput): Promise<string> {
  const { scope } = result.call;
  const { text } = whole;
  const isKept = canRetrieve(scope) && cx.settings.get(compressSettings, scope).mode !== "observe";
  const archive = (): Promise<string> => cx.archive.put(scope, { text, label: `exec: ${result.command}` });
  const hash = isKept ? await cx.faults.contain(archive) : undefined;
  const chars = Math.floor(Math.min(hostCap(cx, result, text), hostCap(cx, result, text.slice(-4000))) * SLACK);
  const rows = text.slice(chars / 2, -chars / 2).split("\n").length;
  return bothEnds(whole, chars, hash && formatMarker(hash, rows));
}

/** The `rewrite` stage. Whatever goes wrong with one text, such as a full disk, that text arrives as it came. */
export async function rewrite(
  cx: Cx<"archive" | "capability" | "db" | "host" | "rootDir" | "toolNames" | "usage">,
  result: ToolResult,
): Promise<Pick<ToolResult, "texts" | "restored">> {
  const whole = await cx.faults.contain(() => wholeOutputOf(cx, result));
  const isLeftAlone = isExempt(cx, result);
  const texts: string[] = [];
  for (const arrived of result.texts) {
    const text = isLeftAlone ? undefined : await cx.faults.contain(() => shortened(cx, result, arrived, whole));
    texts.push(text ?? (whole ? await unshortened(cx, result, whole) : arrived));
  }
  return whole ? { texts, restored: true } : { texts };
}

/** What the stage would have saved on a recorded result. */
export async function estimate(
  cx: Cx<"host" | "rootDir" | "toolNames">,
  result: ToolResult,
): Promise<{ tokensSaved: number } | undefined> {
  if (isExempt(cx, result)) return undefined;
  const { scope } = result.call;
  const text = result.originals.join("\n");
  const { command, exitCode } = result;
  const options = { ...optionsFor(cx, scope), query: scope.request, command, exitCode, lossless: false };
  const received = (each: string): number => estimateTokens(each.slice(0, hostCap(cx, result, text)));
  return { tokensSaved: received(text) - received((await planFor(cx, scope, text, options)).compressed) };
}
