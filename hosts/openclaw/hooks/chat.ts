import { answerChat, type Runtime } from "../../../core/runtime/index.ts";
import type { Scope } from "../../../core/sdk.ts";
import type { HostApi } from "../types.ts";
import { keyOf } from "./scope.ts";

export function registerChatCommand(runtime: Runtime, api: HostApi): void {
  api.registerCommand({
    name: runtime.pluginId,
    description: "Chela's status and controls",
    acceptsArgs: true,
    // Once an owner is configured, the host counts nobody else as authorised.
    requireAuth: false,
    // Without a required scope the host does not say whether the sender is the owner.
    requiredScopes: ["operator.write"],
    async handler(ctx) {
      // A command may arrive during someone else's turn, so the stored scope is left as it is.
      const known = runtime.sessions.get(keyOf(ctx));
      const sender = { senderId: ctx.senderId, channel: ctx.channel, isOwner: ctx.senderIsOwner === true };
      const scope: Scope = { ...known, ...sender, sessionId: ctx.sessionId ?? known.sessionId, origin: "person" };
      return { text: await answerChat(runtime, scope, ctx.args ?? "") };
    },
  });
}
