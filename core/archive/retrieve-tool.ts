import { Type } from "@sinclair/typebox";
import { defineTool } from "../tool.ts";
import { RETRIEVE_TOOL } from "./marker.ts";

export const retrieveTool = defineTool({
  name: RETRIEVE_TOOL,
  description:
    "Read what a <<ccr:HASH …>> marker stands for. With query, find lines in it; with query alone, search all that this session archived.",
  direct: true,
  readOnly: true,
  parameters: Type.Object({
    hash: Type.Optional(Type.String()),
    query: Type.Optional(Type.String()),
    offset: Type.Optional(Type.Integer({ minimum: 0, description: "Characters, or matches, to skip" })),
    limit: Type.Optional(Type.Integer({ minimum: 1 })),
  }),
  run: async (app, scope, args) => (await import("./retrieve.ts")).retrieve(app, scope, args),
});
