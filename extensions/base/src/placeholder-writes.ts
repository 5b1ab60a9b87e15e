import { REDACTED } from "../../../core/lib/index.ts";
import type { ToolCall, Verdict } from "../../../core/sdk.ts";

/** Stops a model from copying masked text back over the secret that it stands for. */
export function refusePlaceholder({ changes, command = "" }: ToolCall): Verdict | undefined {
  // What an edit takes out may hold it.
  if (![command, ...changes.map(({ newText }) => newText)].some((text) => text.includes(REDACTED))) return undefined;
  return {
    block: `Nothing was done: this call holds ${REDACTED}, which Chela shows in place of a secret. The file has the real value, and writing the placeholder would destroy it. Edit around that value, or read the file itself first.`,
  };
}
