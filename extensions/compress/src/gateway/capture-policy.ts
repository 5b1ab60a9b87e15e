import { existsSync } from "node:fs";
import { basename } from "node:path";
import { shellParts } from "../../../../core/lib/index.ts";
import type { Cx, ToolCall } from "../../../../core/sdk.ts";

export const TEE = "/usr/bin/tee";
export const TAIL = "/usr/bin/tail";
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

/** Why an agent's commands are never captured, if they are not. */
export function obstacleFor({ host }: Cx<"host">, agentId: string): string | undefined {
  return host.output.whyUnwrappable(agentId) ?? ([TEE, TAIL].every(existsSync) ? undefined : "it needs tee and tail");
}

/** Whether wrapping this call leaves both the host's approvals and the command's behaviour as they were. */
export async function mayCapture(cx: Cx<"host">, call: ToolCall, command: string): Promise<boolean> {
  const { incognito, agentId } = call.scope;
  return !incognito && !obstacleFor(cx, agentId) && !noticesWrapper(command) && cx.host.output.mayWrap(call);
}
