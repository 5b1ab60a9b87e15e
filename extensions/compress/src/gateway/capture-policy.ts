import { existsSync } from "node:fs";
import { basename } from "node:path";
import { asRecord, lazy, shellParts, valueAt } from "../../../../core/lib/index.ts";
import type { Cx, ToolCall } from "../../../../core/sdk.ts";
import type { HostConfig } from "../../../../hosts/openclaw/types.ts";

// @ts-expect-error The host publishes this module without its types.
const approvals = lazy(() => import("openclaw/plugin-sdk/exec-approvals-runtime"));

export const TEE = "/usr/bin/tee";
export const TAIL = "/usr/bin/tail";
/** With an unset or unusable `SHELL`, and for fish, the host runs `sh` or `bash`. */
const POSIX_SHELL = /^(?:|sh|bash|zsh|dash|ash|ksh|fish|false|nologin)$/;
/** These leave a job holding the wrapper's pipe, or look at processes. The host itself reads the last two. */
const NOTICING = /^(?:nohup|setsid|disown|ps|pgrep|pkill|kill|killall|top|tmux|screen|sudo|openclaw|approve)$/;
const LAUNCHER = /^(?:env|exec|command|xargs|timeout|nice|watch|stdbuf|npx|pnpm)$/;
const SHELL = /^(?:eval|(?:ba|z|da|k)?sh)$/;

/** Whether a command would behave differently inside the wrapper. */
export function noticesWrapper(script: string, depth = 0): boolean {
  const parts = depth < 8 ? shellParts(script) : undefined;
  if (!parts) return true;
  const waited = parts.commands.findLast(({ name, args }) => name?.value === "wait" && args.length === 0)?.pos ?? -1;
  if (parts.statements.some(({ background, pos }) => background && pos > waited)) return true;
  return parts.commands.some(({ name, args, redirects }) => {
    const program = basename(name?.value ?? "");
    const words = args.map((arg) => (arg.type === "Word" ? arg.value : ""));
    const inputs = redirects.flatMap((each) => (each.type === "HereDoc" ? each.body.text : []));
    if (SHELL.test(program)) return [...words, ...inputs].some((inner) => noticesWrapper(inner, depth + 1));
    if (!LAUNCHER.test(program)) return NOTICING.test(program);
    return words.some((word) => noticesWrapper(word, depth + 1));
  });
}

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
  if (
    process.platform === "win32" ||
    !POSIX_SHELL.test(basename(process.env.SHELL ?? "")) ||
    ![TEE, TAIL].every(existsSync)
  )
    return "it needs a POSIX shell, tee and tail";
  const policies = [config.tools?.exec, valueAt(config, ["agents", "entries", agentId, "tools", "exec"])];
  return policies.every(isUnrestricted)
    ? undefined
    : "exec approvals or another exec host are set, and must see each command as written";
}

/** Whether wrapping this call leaves both the host's approvals and the command's behaviour as they were. */
export async function mayCapture(cx: Cx<"host">, { params, scope }: ToolCall, command: string): Promise<boolean> {
  const { agentId, sessionKey } = scope;
  if (!cx.host || scope.sandboxed || scope.incognito || obstacleFor(cx.hostConfig(), agentId)) return false;
  if (
    params.pty ||
    params.background ||
    params.elevated ||
    params.node ||
    !isUnrestricted(params) ||
    noticesWrapper(command)
  )
    return false;
  // A directive in the message changes the policy for this turn alone, and no hook is told.
  if (/\/(?:exec|elev\w*)\b/.test(scope.request)) return false;

  const session = asRecord(cx.host.runtime.agent.session.getSessionEntry({ agentId, sessionKey }));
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
