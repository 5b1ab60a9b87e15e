import type { App } from "../../../core/runtime/runtime.ts";
import { messageOf } from "../../../core/lib/errors.ts";
import type { HostApi } from "../../../core/contract/extension.ts";
import type { Scope } from "../../../core/contract/scope.ts";
import { keyOf } from "./scope.ts";

/** Answers `/chela ARGS`. */
export async function answerChat(app: App, scope: Scope, args: string): Promise<string> {
  const [, name = "", rest = ""] = /^(\S*)\s*(.*)$/s.exec(args.trim()) ?? [];
  const commands = app.extensions.flatMap((extension) => extension.chat ?? []);
  if (name === "" || name === "status") return status(app, scope);
  const command = commands.find((candidate) => candidate.name === name.toLowerCase());
  if (!command) {
    const lines = commands.map(
      (each) => `/${app.pluginId} ${[each.name, each.usage].filter(Boolean).join(" ")}: ${each.description}`,
    );
    return [`/${app.pluginId}: what Chela is doing in this chat`, ...lines].join("\n");
  }
  try {
    return await command.run(app, scope, rest);
  } catch (error) {
    return `/${app.pluginId} ${command.name}: ${messageOf(error)}`;
  }
}

async function status(app: App, scope: Scope): Promise<string> {
  const lines = [
    `Chela is on: ${
      app.extensions
        .slice(1)
        .map(({ id }) => id)
        .join(", ") || "no extensions"
    }.`,
  ];
  for (const extension of app.extensions)
    lines.push(...((await app.faults.contain(extension.id, () => extension.status?.(app, scope))) ?? []));
  return lines.join("\n");
}

export function registerChatCommand(app: App, api: HostApi): void {
  api.registerCommand({
    name: app.pluginId,
    description: "Chela's status and controls",
    acceptsArgs: true,
    // Without a required scope the host does not say whether the sender is the owner.
    requiredScopes: ["operator.write"],
    async handler(ctx) {
      // A command may arrive during someone else's turn, so the stored scope is left as it is.
      const known = app.sessions.get(keyOf(ctx));
      const sender = { senderId: ctx.senderId, channel: ctx.channel, isOwner: ctx.senderIsOwner === true };
      const scope: Scope = { ...known, ...sender, sessionId: ctx.sessionId ?? known.sessionId, origin: "person" };
      return { text: await answerChat(app, scope, ctx.args ?? "") };
    },
  });
}
