import { Type } from "@sinclair/typebox";
import { matchesWildcard, messageOf } from "../../../core/lib/index.ts";
import { defineSettings, enabled, oneOf } from "../../../core/sdk.ts";

export const BIAS_RANGE = { minimum: 0.1, maximum: 100 };

export const compressSettings = defineSettings("compress", {
  enabled,
  mode: oneOf(["on", "lossless", "observe"], {
    default: "on",
    tighter: ["on", "lossless", "observe"],
    description:
      "`lossless` only strips colour and layout. `observe` changes no output and records what `on` would save.",
  }),
  bias: Type.Number({
    default: 1,
    ...BIAS_RANGE,
    tighter: "higher",
    description: "Above 1 keeps more of each output, below 1 less.",
  }),
  minChars: Type.Integer({
    default: 2000,
    minimum: 200,
    tighter: "higher",
    description: "Shorter output passes unchanged.",
  }),
  skipTools: Type.Array(Type.String(), {
    default: [],
    tighter: "more",
    description: "Tools whose results are never changed. `*` stands for any text, as in `github__*`.",
  }),
  keepPatterns: Type.Array(Type.String(), {
    default: [],
    description: "Regular expressions. A row or line that matches one is never dropped.",
  }),
  capture: Type.Boolean({
    default: true,
    tighter: [true, false],
    description:
      "Copy a command's output to a file as it runs, so that more than the host's 100,000 characters can be read.",
  }),
  repeats: Type.Boolean({
    default: true,
    tighter: [true, false],
    description: "Send an output that nearly repeats one still in view as its difference.",
  }),
  proxySurgery: Type.Boolean({
    default: true,
    gatewayWide: true,
    description: "When false, `chela proxy` passes every request on untouched.",
  }),
  proxyMaxMegabytes: Type.Number({
    default: 64,
    exclusiveMinimum: 0,
    maximum: 256,
    gatewayWide: true,
    description: "`chela proxy` refuses a larger request body, packed or unpacked.",
  }),
  learn: Type.Boolean({
    default: true,
    description: "Keep more of a kind of output that an agent keeps retrieving or running again.",
  }),
});

export function patternProblem(patterns: readonly string[]): string | undefined {
  try {
    for (const pattern of patterns) new RegExp(pattern);
    return undefined;
  } catch (error) {
    return `compress.keepPatterns: ${messageOf(error)}. Nothing is dropped until it is mended`;
  }
}

export function isSkipped(skipTools: readonly string[], tool: string): boolean {
  return skipTools.some((pattern) => matchesWildcard(pattern, tool));
}
