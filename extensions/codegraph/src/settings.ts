import { Type } from "@sinclair/typebox";
import { defineSettings, enabled } from "../../../core/sdk.ts";

export const codegraphSettings = defineSettings("codegraph", {
  enabled,
  projects: Type.Record(Type.String(), Type.String(), {
    default: {},
    description:
      "Registered projects, as name = folder. Tools take the name as `project`, and calls are followed between them.",
  }),
  exclude: Type.Array(Type.String(), {
    default: [],
    tighter: "more",
    description: "Paths to leave out, written as in `.gitignore`.",
  }),
  includeVendored: Type.Boolean({
    default: false,
    tighter: [true, false],
    description: "Also index `node_modules`, `vendor` and the like.",
  }),
  maxFiles: Type.Integer({
    default: 50_000,
    minimum: 1,
    tighter: "lower",
    description: "A project with more source files is refused.",
  }),
  maxFileKilobytes: Type.Integer({
    default: 1024,
    minimum: 1,
    tighter: "lower",
    description: "A larger file is skipped, and listed in `chela code status`.",
  }),
  keepDays: Type.Integer({
    default: 60,
    minimum: 1,
    gatewayWide: true,
    description: "An index that was not opened for this long is deleted.",
  }),
});
