import type { Scope } from "../contract/scope.ts";
import { messageOf } from "../lib/errors.ts";
import type { Cx } from "../services/needs.ts";

/** Answers `/chela ARGS`. */
export async function answerChat(cx: Cx<"bundle">, scope: Scope, args: string): Promise<string> {
  const [, name = "", rest = ""] = /^(\S*)\s*(.*)$/s.exec(args.trim()) ?? [];
  const commands = cx.bundle.extensions.flatMap((extension) => extension.chat ?? []);
  if (name === "" || name === "status") return status(cx, scope);
  const command = commands.find((candidate) => candidate.name === name.toLowerCase());
  if (!command) {
    const lines = commands.map(
      (each) => `/${cx.pluginId} ${[each.name, each.usage].filter(Boolean).join(" ")}: ${each.description}`,
    );
    return [`/${cx.pluginId}: what Chela is doing in this chat`, ...lines].join("\n");
  }
  try {
    return await command.run(scope, rest);
  } catch (error) {
    return `/${cx.pluginId} ${command.name}: ${messageOf(error)}`;
  }
}

async function status({ bundle, faults }: Cx<"bundle">, scope: Scope): Promise<string> {
  const chosen = bundle.extensions.flatMap(({ id, inEveryPlugin }) => (inEveryPlugin ? [] : id));
  const lines = [`Chela is on: ${chosen.join(", ") || "no extensions"}.`];
  for (const { id, status } of bundle.extensions)
    lines.push(...((await faults.as(id).contain(() => status?.(scope))) ?? []));
  return lines.join("\n");
}
