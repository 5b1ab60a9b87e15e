import { lazy } from "../../../core/lib/index.ts";
import { answerChat, type Runtime } from "../../../core/runtime/index.ts";
import { WEB_CHAT } from "../../../core/sdk.ts";
import type { HostApi } from "../types.ts";
import { isAdmitted, readersOf, routeOf } from "./readers.ts";
import { keyOf } from "./scope.ts";

type CommandContext = Parameters<Parameters<HostApi["registerCommand"]>[0]["handler"]>[0];

const auth = lazy(() => import("openclaw/plugin-sdk/command-auth-native"));

/** The host tells this only to a command that it keeps from everyone else, so its own check is asked directly. */
async function isOwner(command: CommandContext): Promise<boolean> {
  const { channel, senderId, from, to, accountId, gatewayClientScopes, config } = command;
  if (gatewayClientScopes?.includes("operator.admin")) return true;
  if (channel === WEB_CHAT) return false;
  const ctx = { Provider: channel, Surface: channel, SenderId: senderId, From: from, To: to, AccountId: accountId };
  return (await auth()).resolveCommandAuthorization({ ctx, cfg: config, commandAuthorized: true }).senderIsOwner;
}

/** Whoever may talk to the agent may ask, unless `commands.allowFrom` says who may send commands. */
function mayAsk(runtime: Runtime, { isAuthorizedSender, channel, senderId, config }: CommandContext): boolean {
  if (isAuthorizedSender) return true;
  return !config.commands?.allowFrom && (channel === WEB_CHAT || isAdmitted(runtime, channel, senderId));
}

export function registerChatCommand(runtime: Runtime, api: HostApi): void {
  api.registerCommand({
    name: runtime.pluginId,
    description: "Chela's status and controls",
    acceptsArgs: true,
    // Once an owner is configured, the host counts nobody else as authorised.
    requireAuth: false,
    async handler(ctx) {
      if (!mayAsk(runtime, ctx)) return { text: "You are not allowed to use this command." };
      const { channel, senderId, sessionId, from, accountId } = ctx;
      const sessionKey = keyOf(ctx);
      const route = routeOf({ channel, to: ctx.to, accountId, threadId: ctx.messageThreadId });
      // A command may arrive during someone else's turn, so the stored scope is left as it is.
      const scope = {
        ...runtime.sessions.viewOf(sessionKey, { sessionId }),
        ...readersOf(runtime, sessionKey, { route, senderId, from }),
        ...{ channel, senderId, route, isOwner: await isOwner(ctx), origin: "person" as const },
      };
      return { text: await answerChat(runtime, scope, ctx.args ?? "") };
    },
  });
}
