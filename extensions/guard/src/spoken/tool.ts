import { Type } from "@sinclair/typebox";
import { lazy } from "../../../../core/lib/index.ts";
import { type Cx, defineTool, failedAnswer, oneOf } from "../../../../core/sdk.ts";
import { EFFECTS } from "../risk/finding.ts";
import { announceRule } from "./listen.ts";
import { locate } from "./locate.ts";
import { reachSaidIn, waitsForYes } from "./prohibitions.ts";
import { addRule, REACH_WORDS, REACHES, termsOf } from "./rules.ts";

export const aftermath = lazy(() => import("./aftermath.ts"));

const names = (description: string) =>
  Type.Optional(Type.Array(Type.String({ minLength: 1, maxLength: 300 }), { maxItems: 20, description }));

export const guardRule = defineTool({
  name: "guard_rule",
  description:
    "Make a user's standing limit binding, such as 'delete nothing until I say so'. Only the owner can lift it.",
  parameters: Type.Object({
    text: Type.String({ minLength: 1, maxLength: 500, description: "The user's words" }),
    forbid: Type.Optional(Type.Array(oneOf(EFFECTS), { description: "The kinds of action that it rules out" })),
    paths: names("Limits write and delete to these files or folders"),
    tools: names("Tools or commands that it rules out, as browser or exec(docker *)"),
    ask: Type.Optional(Type.Boolean({ description: "Ask the owner each time instead of refusing" })),
    reach: Type.Optional(oneOf(REACHES, { description: "How far the user meant it; 'never' is always" })),
  }),
  async run(cx: Cx<"capability" | "db" | "journal" | "sessions">, scope, given) {
    const { text, forbid = [], paths = [], tools = [] } = given;
    if (forbid.length + paths.length + tools.length === 0)
      return failedAnswer(`Say what the rule forbids: forbid (any of ${EFFECTS.join(", ")}), paths or tools.`);
    if (scope.local)
      return failedAnswer(
        "A spoken rule belongs to a conversation. Outside one, use the settings guard.confirm and guard.block.",
      );
    const located = paths.map((path) => locate(scope, path));
    const missing = paths.filter((_path, i) => !located[i]?.exists);
    const rule = await addRule(cx, scope, {
      ...{ text, forbid, tools, paths: located.flatMap((each) => each.paths) },
      ask: given.ask || waitsForYes(text),
      reach: reachSaidIn(text) ?? given.reach ?? "chat",
    });
    announceRule(cx, scope, rule, missing);
    // What the turn changed before the rule did not break it.
    await (await aftermath()).newEdits(cx, scope);
    const { code, ask, reach } = rule;
    const doubt = missing.length > 0 ? ` Nothing exists at ${missing.join(", ")}: check the path with the user.` : "";
    return {
      text: `Rule ${code} is in force ${REACH_WORDS[reach][0]}: ${termsOf(rule)}.${doubt} The owner lifts it with /${cx.pluginId} rules lift ${code}.`,
      details: { code, text, forbid, paths: rule.paths, tools, ask, reach },
    };
  },
});
