import type { Vocabulary } from "../core/runtime/index.ts";

/** Extensions that are packed alone share the settings files, so each plugin knows the words of all. */
export const vocabulary: Vocabulary = {
  extensions: ["guard", "compress", "context", "codegraph", "memory", "board", "team", "undo"],
  protective: "guard",
  profileKeys: {
    permissionMode: ["guard", "mode"],
    mode: ["guard", "mode"],
    allowedTools: ["guard", "allowedTools"],
    disallowedTools: ["guard", "disallowedTools"],
    tokenBudget: ["guard", "tokenBudget"],
    maxBudgetUsd: ["guard", "maxBudgetUsd"],
    appendSystemPrompt: ["prompt"],
  },
};
