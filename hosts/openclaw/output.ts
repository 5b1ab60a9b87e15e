import { basename } from "node:path";
import { asRecord, asString, valueAt } from "../../core/lib/index.ts";
import type { HostOutput, ToolCall, ToolResult } from "../../core/sdk.ts";
import { privateModules } from "./private-modules.ts";
import { isCutByHost } from "./rules/result-cap.ts";
import type { HostApi, HostConfig, HostLink } from "./types.ts";

/** With an unset or unusable `SHELL`, and for fish, the host runs `sh` or `bash`. */
const POSIX_SHELL = /^(?:|sh|bash|zsh|dash|ash|ksh|fish|false|nologin)$/;
const POLL_GAP = /^(?:\[earlier output was discarded.*\n\n)?\[earlier output is omitted from this poll/;
const LOST_START = "[earlier output was discarded at the retention cap";
const ENDING = /\n\n(?:\(Command exited with code -?\d+\)|Process (?:exited with|stopped by|still running)[^\n]*)$/;
/** The host keeps this many of a run's last characters, and hands middleware the first 100,000 of those. */
const KEPT_CHARS = "OPENCLAW_BASH_MAX_OUTPUT_CHARS";
/** What middleware gets, less room for the host's own notes around the output. */
const FITTING_CHARS = 98_000;

function isUnrestricted(policy: unknown): boolean {
  const { mode = "full", security = "full", ask = "off", host = "auto", strictInlineEval } = asRecord(policy);
  return (
    mode === "full" &&
    security === "full" &&
    ask === "off" &&
    (host === "auto" || host === "gateway") &&
    !strictInlineEval
  );
}

function whyUnwrappable(config: HostConfig, agentId: string): string | undefined {
  if (process.platform === "win32" || !POSIX_SHELL.test(basename(process.env.SHELL ?? "")))
    return "it needs a POSIX shell";
  const policies = [config.tools?.exec, valueAt(config, ["agents", "entries", agentId, "tools", "exec"])];
  return policies.every(isUnrestricted)
    ? undefined
    : "exec approvals or another exec host are set, and must see each command as written";
}

async function mayWrap(api: HostApi, { params, scope }: ToolCall): Promise<boolean> {
  const { agentId, sessionKey, sandboxed } = scope;
  if (sandboxed || params.pty || params.background || params.elevated || params.node || !isUnrestricted(params))
    return false;
  // A directive in the message changes the policy for this turn alone, and no hook is told.
  if (/\/(?:exec|elev\w*)\b/.test(scope.request)) return false;

  const session = asRecord(api.runtime.agent.session.getSessionEntry({ agentId, sessionKey }));
  const own = {
    mode: session.permissionMode,
    host: session.execHost,
    security: session.execSecurity,
    ask: session.execAsk,
  };
  if (!isUnrestricted(own) || (session.elevatedLevel ?? "off") !== "off") return false;
  const readApprovals = await privateModules.readApprovals();
  if (!readApprovals) return false;
  const { defaults, agents = {} } = readApprovals().file;
  return [defaults, agents["*"], agents[agentId]].every(isUnrestricted);
}

function endedRun({ call, details, originals: [arrived = ""] }: ToolResult): ReturnType<HostOutput["endedRun"]> {
  const isPoll = call.kind === "process" && call.params.action === "poll";
  if ((call.kind !== "shell" && !isPoll) || call.via === "code_mode" || details.status === "running") return undefined;
  // Details too large to pass on hide the status, and then only the text says that the command is over.
  if (isPoll && details.truncated && !/\nProcess (?:exited|stopped) /.test(arrived.slice(-1000))) return undefined;
  const isPart = isCutByHost(arrived) || POLL_GAP.test(arrived) || arrived.startsWith(LOST_START);
  return { isPart, whole: isPoll ? asString(details.aggregated) : undefined };
}

export function outputOf({ api, config }: HostLink): HostOutput {
  return {
    whyUnwrappable: (agentId) => whyUnwrappable(config(), agentId),
    mayWrap: async (call) => api !== undefined && mayWrap(api, call),
    settingForEnds() {
      const path = ["env", "vars", KEPT_CHARS];
      const isSet = Number(valueAt(config(), path) ?? process.env[KEPT_CHARS]) <= FITTING_CHARS;
      return isSet ? undefined : { path, value: String(FITTING_CHARS) };
    },
    endedRun,
    endingOf(text) {
      const ending = ENDING.exec(text.slice(-200))?.[0] ?? "";
      const code = /code (-?\d+)/.exec(ending)?.[1];
      return { ending, exitCode: code === undefined ? undefined : Number(code) };
    },
  };
}
