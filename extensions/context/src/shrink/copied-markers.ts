import type { ToolCall, Verdict } from "../../../../core/sdk.ts";
import { LEFT_OUT } from "./arguments.ts";
import { FOLD } from "./fold.ts";

/** A model may copy what stands in for a text into a file, which would destroy that text. */
export function refuseCopiedMarker({ changes, command = "" }: ToolCall): Verdict | undefined {
  const texts = [command, ...changes.map(({ newText }) => newText)];
  if (!texts.some((text) => text.trimStart().startsWith(LEFT_OUT) || text.search(FOLD) >= 0)) return undefined;
  return {
    block: "Nothing was written: this call holds a line that Chela shows in place of a text. Write the real text.",
  };
}
