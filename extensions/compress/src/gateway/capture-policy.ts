import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { App } from "../../../../core/app.ts";
import type { HostConfig } from "../../../../core/extension.ts";
import { lazy } from "../../../../core/lazy.ts";
import type { ToolCall } from "../../../../core/stages.ts";
import { asRecord, valueAt } from "../../../../core/values.ts";

// @ts-expect-error The host publishes this module without its types.
const approvals = lazy(() => import("openclaw/plugin-sdk/exec-approvals-runtime"));

export const TEE = "/usr/bin/tee";
/** With an unset or unusable `SHELL`, and for fish, the host runs `sh` or `bash`. */
const POSIX_SHELL = /^(?:|sh|bash|zsh|dash|ash|ksh|fish|false|nologin)$/;
/**
 * Commands that would notice the wrapper: they leave a job holding its pipe, or look at processes, their own shell
 * or its descriptors. The host itself reads those that call its CLI.
 */
const NOTICES =
  /(?<![&>|])&(?![&>])|\$\$|\$!|PPID|[<>]&[3-9]|\/dev\/(?:fd|tty|std)|\/approve|\b(?:nohup|setsid|disown|coproc|ps|pgrep|pkill|kill|killall|top|tmux|screen|sudo|openclaw)\b/;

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

/** Why an agent's commands are never captured, if they are not. */
export function obstacleFor(config: HostConfig, agentId: string): string | undefined {
  if (process.platform === "win32" || !POSIX_SHELL.test(basename(process.env.SHELL ?? "")) || !existsSync(TEE))
    return "it needs a POSIX shell and tee";
  const policies = [config.tools?.exec, valueAt(config, ["agents", "entries", agentId, "tools", "exec"])];
  return policies.every(isUnrestricted)
    ? undefined
    : "exec approvals or another exec host are set, and must see each command as written";
}

/** Whether wrapping this call leaves both the host's approvals and the command's behaviour as they were. */
export async function mayCapture(app: App, { params, scope }: ToolCall, command: string): Promise<boolean> {
  const { agentId, sessionKey } = scope;
  if (!app.host || scope.sandboxed || scope.incognito || obstacleFor(app.hostConfig(), agentId)) return false;
  if (
    params.pty ||
    params.background ||
    params.elevated ||
    params.node ||
    !isUnrestricted(params) ||
    NOTICES.test(command)
  )
    return false;
  // A directive in the message changes the policy for this turn alone, and no hook is told.
  if (/\/(?:exec|elev\w*)\b/.test(scope.request)) return false;

  const session = asRecord(app.host.runtime.agent.session.getSessionEntry({ agentId, sessionKey }));
  const own = {
    mode: session.permissionMode,
    host: session.execHost,
    security: session.execSecurity,
    ask: session.execAsk,
  };
  if (!isUnrestricted(own) || (session.elevatedLevel ?? "off") !== "off") return false;
  const { readExecApprovalsSnapshot } = await approvals();
  const { defaults, agents = {} } = readExecApprovalsSnapshot().file;
  return [defaults, agents["*"], agents[agentId]].every(isUnrestricted);
}
