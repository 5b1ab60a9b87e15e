import { Type } from "@sinclair/typebox";
import { defineSettings, enabled } from "../../../core/sdk.ts";

export const undoSettings = defineSettings("undo", {
  enabled,
  keepDays: Type.Integer({ default: 14, minimum: 1, gatewayWide: true, description: "How long a turn can be undone." }),
  maxMegabytes: Type.Number({
    default: 2048,
    exclusiveMinimum: 0,
    gatewayWide: true,
    description:
      "The most that the turns' old and new files may hold; past it the oldest turns go. A folder that holds more is not followed.",
  }),
  maxFileMegabytes: Type.Number({
    default: 50,
    exclusiveMinimum: 0,
    gatewayWide: true,
    description: "A larger file is not saved, and destroying it needs the owner.",
  }),
});
