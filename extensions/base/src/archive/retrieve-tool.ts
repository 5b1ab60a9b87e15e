import { Type } from "@sinclair/typebox";
import { lazy, RETRIEVE_TOOL } from "../../../../core/lib/index.ts";
import { type Cx, defineTool } from "../../../../core/sdk.ts";

const retriever = lazy(() => import("./retrieve.ts"));

export const retrieveTool = defineTool({
  name: RETRIEVE_TOOL,
  description: "Read the text behind <<ccr:HASH>>. query finds lines in it, or in the whole session without hash.",
  direct: true,
  readOnly: true,
  parameters: Type.Object({
    hash: Type.Optional(Type.String()),
    query: Type.Optional(Type.String()),
    offset: Type.Optional(Type.Integer({ minimum: 0 })),
    limit: Type.Optional(Type.Integer({ minimum: 1 })),
  }),
  run: async (cx: Cx<"archive" | "host" | "usage">, scope, args) => (await retriever()).retrieve(cx, scope, args),
});
