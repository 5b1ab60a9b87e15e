import type { App } from "../../../../core/runtime/runtime.ts";
import { canRetrieve } from "../../../../core/services/archive/archive.ts";
import { formatMarker } from "../../../../core/lib/marker.ts";
import { hostCapChars } from "../../../../hosts/openclaw/rules/result-cap.ts";
import type { ToolResult } from "../../../../core/contract/stages.ts";
import { clipLine } from "../../../../core/lib/text/clip.ts";
import { redactSecrets } from "../../../../core/lib/text/redact.ts";
import { estimateTokens } from "../../../../core/lib/text/tokens.ts";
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

function isExempt(app: App, { call, nested }: ToolResult): boolean {
  return (call.via === "code_mode" ? nested : [call]).some(({ tool }) => isExemptTool(app, call.scope, tool));
}

function hostCap({ call, shownChars = Infinity }: ToolResult, text: string): number {
  return Math.min(shownChars, hostCapChars(call.scope.windowTokens, text.slice(0, 4000)));
}

function optionsOf(app: App, result: ToolResult, exitCode: number | undefined): PlainOptions {
  const { call, command } = result;
  const { scope } = call;
  const { mode, repeats, learn } = app.settings.get(compressSettings, scope);
  const defaults = optionsFor(app, scope);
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
    inView: repeats && mode === "on" ? inView(app, scope) : [],
    biasByKind: learn ? app.faults.containSync("compress", () => learnedBias(app, scope)) : undefined,
  };
}

/** One text as the model should read it, or nothing when it stays as it arrived. */
async function shortened(
  app: App,
  result: ToolResult,
  arrived: string,
  whole?: WholeOutput,
): Promise<string | undefined> {
  const { call, command } = result;
  const { scope } = call;
  const { mode, minChars, learn } = app.settings.get(compressSettings, scope);
  if (arrived.length < minChars) return undefined;
  // The host's last line is no part of the output: it would make JSON look broken.
  const hostEnding = HOST_ENDING.exec(arrived.slice(-200))?.[0] ?? "";
  // Long output takes the exit code out of the details.
  const statedCode = /code (-?\d+)/.exec(hostEnding)?.[1];
  const content = whole?.text ?? arrived.slice(0, arrived.length - hostEnding.length);
  const cap = Math.min(hostCap(result, content), whole ? arrived.length : Infinity);
  const options = {
    ...optionsOf(
      app,
      result,
      whole?.exitCode ?? result.exitCode ?? (statedCode === undefined ? undefined : Number(statedCode)),
    ),
    maxChars: content.length > cap ? Math.floor(cap * SLACK) : cap,
  };
  const { compressed, markers, kind } = await planFor(app, scope, content, options);

  const label = `\`${clipLine(redactSecrets(command ?? `${call.tool} ${JSON.stringify(call.params)}`), 80)}\``;
  const text = whole ? framed(compressed, whole) : compressed + hostEnding;
  const isChanged = compressed !== content || whole !== undefined;
  const [hash] = markers;
  if (whole && text.length > cap) return undefined;
  if (mode !== "observe") {
    if (hash) await app.archive.put(scope, { text: content, label: `${call.tool}: ${command ?? label}`, kind });
    if (hash && learn && kind !== "repeat") noteCut(app, scope, { hash, kind, command });
    if (kind !== "repeat" && text.length <= cap) rememberView(app, scope, { label, text: compressed });
  }
  if (!isChanged) return undefined;
  const received = (each: string): number => estimateTokens(each.slice(0, cap));
  const cause = mode === "observe" ? "observed" : "compression";
  app.usage.recordSaving(scope, {
    cause,
    tool: call.tool,
    kind,
    tokensBefore: received(arrived),
    tokensAfter: received(text),
  });
  return mode === "observe" ? undefined : text;
}

/** A whole output that was not shortened still shows its end, which what arrived does not. */
async function unshortened(app: App, result: ToolResult, whole: WholeOutput): Promise<string> {
  const { scope } = result.call;
  const { text } = whole;
  const isKept = canRetrieve(scope) && app.settings.get(compressSettings, scope).mode !== "observe";
  const archive = (): Promise<string> => app.archive.put(scope, { text, label: `exec: ${result.command}` });
  const hash = isKept ? await app.faults.contain("compress", archive) : undefined;
  const chars = Math.floor(Math.min(hostCap(result, text), hostCap(result, text.slice(-4000))) * SLACK);
  const rows = text.slice(chars / 2, -chars / 2).split("\n").length;
  return bothEnds(whole, chars, hash && formatMarker(hash, rows));
}

/** The `rewrite` stage. Whatever goes wrong with one text, such as a full disk, that text arrives as it came. */
export async function rewrite(app: App, result: ToolResult): Promise<string[]> {
  const whole = await app.faults.contain("compress", () => wholeOutputOf(app, result));
  const isLeftAlone = isExempt(app, result);
  const texts: string[] = [];
  for (const arrived of result.texts) {
    const text = isLeftAlone
      ? undefined
      : await app.faults.contain("compress", () => shortened(app, result, arrived, whole));
    texts.push(text ?? (whole ? await unshortened(app, result, whole) : arrived));
  }
  if (whole) result.restored = true;
  return texts;
}

/** What the stage would have saved on a recorded result. */
export async function estimate(app: App, result: ToolResult): Promise<{ tokensSaved: number } | undefined> {
  if (isExempt(app, result)) return undefined;
  const { scope } = result.call;
  const text = result.originals.join("\n");
  const { command, exitCode } = result;
  const options = { ...optionsFor(app, scope), query: scope.request, command, exitCode, lossless: false };
  const received = (each: string): number => estimateTokens(each.slice(0, hostCap(result, text)));
  return { tokensSaved: received(text) - received((await planFor(app, scope, text, options)).compressed) };
}
