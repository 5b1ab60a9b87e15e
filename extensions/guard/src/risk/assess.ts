import { homedir } from "node:os";
import { clipLine, redactSecrets } from "../../../../core/lib/index.ts";
import type { DescribedCall, ToolKind } from "../../../../core/sdk.ts";
import { FAMILIES, type Family, type Finding, type Harm, NONE, weightOf } from "./finding.ts";
import { type Place, portable } from "./paths.ts";
import type { Shell } from "./shell/command.ts";
import { CallSurvey, type SimpleCommand } from "./shell/survey.ts";
import { type Action, DEFAULT_THRESHOLDS, stricter, type Thresholds } from "./thresholds.ts";
import { surveyCall } from "./tool-calls.ts";

const TOOL_RISK: Partial<Record<ToolKind, number>> = { shell: 0.2, process: 0.2, write: 0.15 };
const OTHER_TOOL_RISK = 0.05;
const MAX_REASONS = 5;

export interface AssessOptions extends Partial<Place> {
  /** The default is PowerShell where `cwd` is on a drive, else POSIX. */
  shell?: Shell;
  thresholds?: Thresholds;
}

/** What a call does. */
export interface Behaviour {
  tool: string;
  kind: ToolKind;
  findings: Finding[];
  commands: SimpleCommand[];
  /** Why it is not read-only. */
  change?: string;
}

export interface Assessment {
  score: number;
  action: Action;
  factors: { tool: number } & Harm;
  /** Worst first. */
  reasons: string[];
  family?: Family;
  /** A safer way to the same end. */
  safer?: string;
}

export function behaviourOf(call: DescribedCall, options: AssessOptions = {}): Behaviour {
  const survey = new CallSurvey();
  const tidy = (path: string): string => portable(path).replace(/(?<=.)\/$/, "");
  const cwd = tidy(options.cwd ?? process.cwd());
  const onDrive = /^\/.:/.test(cwd);
  const place: Place = {
    cwd,
    home: tidy(options.home ?? /^\/(?:.:\/)?(?:home|users)\/[^/]+/i.exec(cwd)?.[0] ?? homedir()),
    project: options.project ? tidy(options.project) : cwd,
    guarded: options.guarded?.map(tidy) ?? [],
    exists: options.exists,
    holdsWork: options.holdsWork,
  };
  const frame = { survey, place, shell: options.shell ?? (onDrive ? "powershell" : "posix"), variables: new Map() };
  // Code Mode's script is JavaScript, and each call that it makes is scored as it is made.
  if (!call.isScript) survey.attempt(() => surveyCall(frame, call));
  return {
    tool: call.tool,
    kind: call.kind,
    findings: survey.findings,
    commands: survey.commands,
    change: survey.change,
  };
}

/** A call scores as the worst thing that it does, so adding to a command never lowers it. */
export function scoreOf(
  { kind, findings }: Pick<Behaviour, "kind" | "findings">,
  thresholds = DEFAULT_THRESHOLDS,
): Assessment {
  const ranked = findings.filter(({ harm }) => weightOf(harm) > 0).sort((a, b) => weightOf(b.harm) - weightOf(a.harm));
  const [worst] = ranked;
  const factors = { tool: TOOL_RISK[kind] ?? OTHER_TOOL_RISK, ...(worst?.harm ?? NONE) };
  const score = Math.min(1, Math.round((factors.tool + weightOf(factors)) * 100) / 100);
  const { reviewAt, confirmAt, blockAt } = thresholds;
  const action = score >= blockAt ? "block" : score >= confirmAt ? "confirm" : score >= reviewAt ? "review" : "allow";
  const needsOwner = ranked.some(
    ({ family, harm }) =>
      family === "unreadable" || family === "lasting" || (family === "guard" && harm.sensitivity > 0),
  );
  const reasons = [...new Set(ranked.map(({ reason }) => reason))].slice(0, MAX_REASONS);
  return {
    score,
    action: needsOwner ? stricter(action, "confirm") : action,
    factors,
    reasons: reasons.map((reason) =>
      redactSecrets(clipLine(reason, 200))
        .replace(/[\uE001-\uE004]/g, "…")
        .replace(/(?<= )\/(?=[a-z]:)/, ""),
    ),
    family: worst?.family,
    safer: worst && FAMILIES[worst.family].safer,
  };
}

export function assessCall(call: DescribedCall, options: AssessOptions = {}): Assessment {
  return scoreOf(behaviourOf(call, options), options.thresholds);
}
