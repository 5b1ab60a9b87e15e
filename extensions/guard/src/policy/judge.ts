// Joins a call's score with what the owner and the user have laid down.

import { lstatSync } from "node:fs";
import { clipLine, RETRIEVE_TOOL, redactSecrets } from "../../../../core/lib/index.ts";
import type { Cx, DescribedCall, Scope } from "../../../../core/sdk.ts";
import { lastingChanges } from "../defence/lasting.ts";
import { type Assessment, type AssessOptions, type Behaviour, behaviourOf, scoreOf } from "../risk/assess.ts";
import { FAMILIES, type Finding, SWEEPING, weightOf } from "../risk/finding.ts";
import { isWithin, portable } from "../risk/paths.ts";
import { stricter } from "../risk/thresholds.ts";
import { runOf } from "../runs.ts";
import { type Layer, layersOf } from "../settings.ts";
import { breachesOf, isInProject, madeBy } from "../spoken/breaches.ts";
import { spendingOf } from "../spoken/consent.ts";
import { describeRule, rulesFor } from "../spoken/rules.ts";
import { findMatch, type NamedTool } from "./patterns.ts";
import { modeOf } from "./permissions.ts";
import { placeOf, realPathOf } from "./place.ts";

/** With the least tool risk, this reaches `confirm`. */
const ASKING_WEIGHT = 0.55;
const TAINT = 0.3;
/** Without these an agent could neither tighten its rules nor read what was cut from its view. */
const isAlwaysAllowed = ({ tool, kind }: NamedTool): boolean =>
  tool === "guard_rule" || tool === RETRIEVE_TOOL || kind === "catalog" || kind === "script";

/** Its `paths` are absolute. */
type Call = DescribedCall & { scope: Scope };

export interface Judgement extends Assessment {
  /** Small deletes and sends, toward the run's total. */
  counts: { delete: number; send: number };
  /** Set when the owner's message lets it past a rule: what that uses up. */
  waived?: string[];
  /** The files that it would make. Known only under a spoken rule. */
  made?: string[];
}

function observe(cx: Cx<"bundle" | "dataDir" | "host">, call: Call, options: AssessOptions): Behaviour {
  const { tool, kind, params, scope } = call;
  const [path] = call.paths;
  const place = { ...placeOf(cx, scope, call), ...options };
  const behaviour = behaviourOf(call, place);
  const real = path && params.path !== undefined && !scope.local ? realPathOf(path) : path;
  const isLink =
    path &&
    real !== path &&
    (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() || !isWithin(real ?? "", realPathOf(scope.project)));
  if (isLink) behaviour.findings.push(...behaviourOf({ ...call, params: { ...params, path: real } }, place).findings);
  // A node's system is not known, so its command is read both ways.
  if (place.shell === undefined && kind === "shell" && params.host === "node")
    behaviour.findings.push(
      ...behaviourOf(call, { ...place, shell: "powershell" }).findings.filter(({ family }) => family !== "unreadable"),
    );
  if (cx.bundle.tools.some((own) => own.name === tool && own.readOnly) || isAlwaysAllowed(call))
    return { tool, kind, findings: [], commands: [] };
  return behaviour;
}

function spellings(path: string, scope: Scope): string[] {
  const project = portable(scope.project);
  return isWithin(path, project) ? [path, path.slice(project.length + 1)] : [path];
}

/** After marked outside content, a message may be what that content asked for, and so may an address with a query. */
function tainted(finding: Finding): Finding {
  const { effect, harm, reason } = finding;
  if (!effect || !["send", "publish", "push", "request"].includes(effect)) return finding;
  const carriesData = effect !== "request" || /\?.|\$OUTPUT/.test(reason);
  const added = carriesData ? Math.max(ASKING_WEIGHT - weightOf(harm), harm.sensitivity > 0 ? TAINT : 0) : TAINT;
  return {
    ...finding,
    harm: { ...harm, sensitivity: harm.sensitivity + added },
    reason: `${reason}, after reading content that was marked as suspect`,
  };
}

/** The first command or path that a list of allowed tools leaves out. */
function unlisted(
  layers: readonly Layer[],
  { tool, kind, commands, findings }: Behaviour,
  paths: readonly string[],
): string | undefined {
  if (isAlwaysAllowed({ tool, kind })) return undefined;
  // A redirect belongs to no command, so `exec(git *)` does not cover `git log > file`.
  const redirects = findings
    .filter((finding) => finding.command === undefined && kind === "shell" && finding.effect === "write")
    .map(({ path }) => `> ${path}`);
  const runs = commands
    .filter(({ wraps, text }) => !wraps && !/^cd\b/.test(text))
    .map(({ text, wrapper }) => (wrapper ? [text, wrapper] : [text]));
  const subjects = commands.length > 0 ? [...runs, ...redirects.map((text) => [text])] : [paths];
  for (const { settings } of layers) {
    const missing =
      settings.allowedTools &&
      subjects.find((names) => findMatch(settings.allowedTools ?? [], { tool, kind }, names) === undefined);
    if (missing) return missing[0] ?? tool;
  }
  return undefined;
}

export function judgeCall(
  cx: Cx<"bundle" | "dataDir" | "db" | "host" | "sessions">,
  call: Call,
  options: AssessOptions = {},
): Judgement {
  const { kind, scope } = call;
  const layers = layersOf(cx, scope);
  const behaviour = observe(cx, call, options);
  const paths = call.paths.flatMap((path) => spellings(portable(path), scope));
  // `git -C dir push` is a `git push` too.
  const subjects = [
    ...behaviour.commands.flatMap(({ text }) => [text, text.replace(/^(\S+)(?: -[Ccn] \S+| --\S+)+/, "$1")]),
    ...paths,
  ];
  const least = (key: "reviewAt" | "confirmAt" | "blockAt" | "bulkLimit"): number =>
    Math.min(...layers.map(({ settings }) => settings[key]));

  const isWaived = ({ family, command, path }: Finding): boolean =>
    family !== "guard" &&
    family !== "unreadable" &&
    layers.every(
      ({ settings }) =>
        findMatch(settings.allow, call, command ? [command] : path ? spellings(path, scope) : paths) !== undefined,
    );
  let findings = behaviour.findings.filter((finding) => !isWaived(finding));
  if (layers.some((layer) => runOf(cx, layer.scope).tainted))
    findings = [...findings.map(tainted), ...lastingChanges(behaviour, call.params)];
  const counts = { delete: 0, send: 0 };
  for (const effect of ["delete", "send"] as const) {
    const counted = findings.filter((finding) => finding.effect === effect && finding.count);
    counts[effect] = counted.reduce((sum, { count = 0 }) => sum + count, 0);
    const total = counts[effect] + (scope.local ? 0 : runOf(cx, scope).counts[effect]);
    if (counted[0] && total > least("bulkLimit"))
      findings.push({ family: counted[0].family, harm: SWEEPING, reason: `brings this run to ${total} ${effect}s` });
  }

  const result: Judgement = {
    ...scoreOf(
      { kind, findings },
      { reviewAt: least("reviewAt"), confirmAt: least("confirmAt"), blockAt: least("blockAt") },
    ),
    counts,
  };
  const impose = (action: "confirm" | "block", reason: string, safer: string = FAMILIES.rule.safer): void => {
    if (stricter(action, result.action) !== action) return;
    Object.assign(result, { action, reasons: [reason, ...result.reasons], family: "rule", safer });
  };
  for (const { settings } of layers) {
    const asks = findMatch(settings.confirm, call, subjects);
    const blocks = findMatch([...settings.block, ...settings.disallowedTools], call, subjects);
    if (asks) impose("confirm", `matches the owner's rule ${asks}`);
    if (blocks) impose("block", `matches ${blocks}, which the owner has ruled out`);
  }
  const missing = unlisted(layers, behaviour, paths);
  if (missing !== undefined)
    impose(
      "block",
      `uses ${clipLine(missing, 80)}, which is not among this agent's allowed tools`,
      `Use only: ${layers.find(({ settings }) => settings.allowedTools)?.settings.allowedTools?.join(", ")}.`,
    );
  if (scope.local) return result;
  const isOnDisk = cx.host.tools.placeOf(scope, call).on === "gateway";
  const deed = { call, findings: behaviour.findings, isOnDisk, made: runOf(cx, scope).made };
  const { consent } = runOf(cx, layers.at(-1)?.scope ?? scope);
  for (const rule of rulesFor(cx, scope)) {
    result.made ??= isOnDisk ? madeBy(behaviour.findings) : [];
    const breaches = breachesOf(rule, deed);
    const usesTool = findMatch(rule.tools ?? [], call, subjects) !== undefined && isInProject(rule, call);
    const spending = usesTool ? undefined : spendingOf(consent, rule, breaches, call.params);
    const what = breaches[0] ? `${redactSecrets(clipLine(breaches[0].reason, 200))}, which ` : "";
    if (spending) result.waived = [...(result.waived ?? []), ...spending];
    else if (usesTool || breaches.length > 0)
      impose(
        rule.ask ? "confirm" : "block",
        `${what}breaks the user's ${describeRule(cx, scope, rule)}`,
        rule.ask ? "" : `Do other work. The owner lifts it with /${cx.pluginId} rules lift ${rule.code}.`,
      );
  }
  if (behaviour.change && modeOf(cx, scope) === "plan")
    impose(
      "block",
      `is not read-only (it ${clipLine(behaviour.change, 80)}), and this session is in plan mode`,
      `Read and propose instead. The owner ends plan mode with /${cx.pluginId} mode auto.`,
    );
  return result;
}
