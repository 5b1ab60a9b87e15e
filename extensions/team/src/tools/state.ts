import { Type } from "@sinclair/typebox";
import { UsageError } from "../../../../core/lib/index.ts";
import { type Cx, defineTool, oneOf } from "../../../../core/sdk.ts";
import { checkNotIncognito } from "../gateway/access.ts";
import { teamOf } from "../gateway/team-of.ts";
import { deleteValue, getValue, listKeys, setValue, subjectOf } from "../messages/shared-state.ts";

const LOGGED = 50;
const YEAR_SECONDS = 365 * 86_400;

export const sharedState = defineTool({
  name: "shared_state",
  description: "Share JSON values between agents.",
  parameters: Type.Object({
    action: oneOf(["set", "get", "delete", "exists", "list", "cas", "log"]),
    key: Type.Optional(Type.String({ maxLength: 200 })),
    prefix: Type.Optional(Type.String({ maxLength: 200, description: "For list" })),
    value: Type.Optional(Type.Unknown()),
    expected: Type.Optional(
      Type.Unknown({ description: "cas sets only if the key holds this; omitted, only if it is absent" }),
    ),
    ttl: Type.Optional(
      Type.Number({ exclusiveMinimum: 0, maximum: YEAR_SECONDS, description: "Seconds, 3600 by default" }),
    ),
    locked: Type.Optional(Type.Boolean({ description: "Only you may change it" })),
    global: Type.Optional(
      Type.Boolean({ description: "Share with all conversations, not only this one and its tasks" }),
    ),
  }),
  async run(
    cx: Cx<"db" | "host" | "journal" | "redis" | "sessions">,
    scope,
    { action, key, prefix, value, expected, ttl, locked, global },
  ) {
    checkNotIncognito(scope);
    const team = teamOf(cx);
    const access = { space: global ? "team" : scope.rootKey, agentId: scope.agentId, sessionKey: scope.sessionKey };
    if (action === "list") {
      const details = await listKeys(team, access, prefix ?? key ?? "");
      return {
        text: `${details.keys.join("\n") || "No keys."}${details.more ? "\nThere are more: use a longer prefix." : ""}`,
        details,
      };
    }
    if (!key) throw new UsageError(`${action} needs a key.`);
    if (action === "log") {
      const entries = cx.journal.read({ kind: "team.state", subject: subjectOf(access.space, key), limit: LOGGED });
      const log = entries.map(({ at, agentId, action }) => ({ at, agentId, action }));
      return {
        text:
          log.map((each) => `${new Date(each.at).toISOString()} ${each.agentId} ${each.action}`).join("\n") ||
          "Never used.",
        details: { log },
      };
    }
    if (action === "delete") {
      const deleted = await deleteValue(team, access, key);
      return { text: deleted ? "Deleted." : `"${key}" is not set.`, details: { deleted } };
    }
    if (action === "set" || action === "cas") {
      const onlyIf = action === "cas" ? { value: expected } : undefined;
      const { written, held } = await setValue(team, access, key, { value, ttlSeconds: ttl, locked, onlyIf });
      const refusal = `Not set: "${key}" ${held ? `holds ${JSON.stringify(held.value)}` : "is absent"}.`;
      return { text: written ? "Set." : refusal, details: { written, ...held } };
    }
    const held = await getValue(team, access, key);
    const exists = held !== undefined;
    if (action === "exists") return { text: String(exists), details: { exists } };
    return { text: held ? JSON.stringify(held.value) : `"${key}" is not set.`, details: { exists, ...held } };
  },
});
