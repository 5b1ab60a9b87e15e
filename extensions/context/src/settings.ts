import { Type } from "@sinclair/typebox";
import { defineSettings, enabled, oneOf, type SettingsOf } from "../../../core/sdk.ts";

export const contextSettings = defineSettings("context", {
  enabled,
  windowUse: oneOf(["economy", "full"], {
    default: "economy",
    description:
      "`economy` shortens history as soon as that is cheaper than carrying it. `full` waits until the window is nearly full, and keeps more.",
  }),
  protectedRecentTurns: Type.Integer({
    default: 6,
    minimum: 0,
    description: "How many of the latest turns stay untouched while they fit.",
  }),
  snipEnabled: Type.Boolean({
    default: true,
    description: "Replace old tool output, and the text of old edits and writes, with a one-line stub.",
  }),
  microcompactEnabled: Type.Boolean({
    default: true,
    description:
      "Replace a file read that a later edit or read has outdated, and send lines that are in view only once.",
  }),
  autoCompactEnabled: Type.Boolean({
    default: true,
    description: "Cut into the protected turns before the window is full. When off, only the host forces that.",
  }),
  autoCompactReserveTokens: Type.Integer({
    default: 13_000,
    minimum: 0,
    description: "Compact when less than this is free. At most a quarter of the window is reserved.",
  }),
  reinjectSummary: Type.Boolean({
    default: true,
    description: "Say in the ledger where the work stands: task, blockers and recent files.",
  }),
  reinjectRecentFiles: Type.Integer({
    default: 20,
    minimum: 0,
    description: "How many recent files keep their edited and read lines in the ledger.",
  }),
  reinjectCriticalToolOutputs: Type.Integer({
    default: 5,
    minimum: 0,
    description: "How many failed calls keep an excerpt of their output in the ledger.",
  }),
  modelSummary: Type.Boolean({
    default: false,
    description: "Add a structured summary from the host's summariser to the ledger. Each one is a model call.",
  }),
  modelSummaryTimeoutSeconds: Type.Number({
    default: 45,
    exclusiveMinimum: 0,
    description: "How long to wait for that summary before the ledger stands alone.",
  }),
  cacheTtlMinutes: Type.Optional(
    Type.Number({
      exclusiveMinimum: 0,
      description:
        "After this long without a call the prompt cache counts as expired. Unset, it is the model's own time.",
    }),
  ),
  notify: Type.Boolean({ default: true, description: "Tell the user in the chat when history was shortened." }),
});

export type ContextSettings = SettingsOf<typeof contextSettings>;
