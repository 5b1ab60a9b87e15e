import { Type } from "@sinclair/typebox";
import { lazy } from "../../../core/lib/index.ts";
import { type Cx, defineTool } from "../../../core/sdk.ts";
import { KINDS } from "./engine/types.ts";
import { BIAS_RANGE } from "./settings.ts";

const onDemand = lazy(() => import("./on-demand.ts"));
const COMPRESS_TOOL = "ctx_compress";

export const compressTool = defineTool({
  name: COMPRESS_TOOL,
  description: "Shorten JSON, logs, diffs or search results. The original stays retrievable.",
  readOnly: true,
  parameters: Type.Object({
    content: Type.String(),
    contentType: Type.Optional(Type.String({ enum: KINDS, description: "Detected when omitted" })),
    bias: Type.Optional(
      Type.Number({ exclusiveMinimum: 0, maximum: BIAS_RANGE.maximum, description: "Above 1 keeps more" }),
    ),
    query: Type.Optional(Type.String({ description: "What you want to learn from it" })),
    command: Type.Optional(Type.String({ description: "The command that printed it" })),
    exitCode: Type.Optional(Type.Integer()),
  }),
  async run(cx: Cx<"archive" | "rootDir">, scope, args) {
    const details = await (await onDemand()).compressOnDemand(cx, scope, args);
    return { text: details.compressed, details: { ...details } };
  },
});
