import { Type } from "@sinclair/typebox";
import { lazy } from "../../../../core/lib/index.ts";
import { type Cx, defineTool } from "../../../../core/sdk.ts";

const answers = lazy(() => import("./answers.ts"));

export const tools = [
  defineTool({
    name: "context_inspect",
    description: "Shows how full the context is: stage, debts, largest items, cache health.",
    parameters: Type.Object({}),
    readOnly: true,
    run: async (cx: Cx<"db" | "host">, scope) => (await answers()).inspectAnswer(cx, scope),
  }),
  defineTool({
    name: "context_suggest",
    description: "Says how to free context, and how many tokens that would free.",
    parameters: Type.Object({}),
    readOnly: true,
    run: async (cx: Cx<"db" | "host">, scope) => (await answers()).suggestAnswer(cx, scope),
  }),
];
