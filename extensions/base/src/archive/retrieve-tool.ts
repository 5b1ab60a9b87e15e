import { Type } from "@sinclair/typebox";
import { defineTool } from "../../../../core/contract/tool.ts";
import { RETRIEVE_TOOL } from "../../../../core/lib/marker.ts";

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
  run: async (app, scope, args) => (await import("./retrieve.ts")).retrieve(app, scope, args),
});
