import type { ToolCall, Verdict } from "../../../core/contract/stages.ts";
import { REDACTED } from "../../../core/lib/text/redact.ts";

const WRITERS = new Set(["write", "edit", "apply_patch", "exec", "bash"]);

/** Stops a model from copying masked text back over the secret that it stands for. */
export function refusePlaceholder({ tool, params }: ToolCall): Verdict | undefined {
  if (!WRITERS.has(tool)) return undefined;
  // What an edit takes out may hold it.
  const added =
    tool === "apply_patch"
      ? String(params.input).match(/^\+.*/gm)?.join()
      : JSON.stringify(params, (key, value) => (/^old/.test(key) ? undefined : value));
  if (!added?.includes(REDACTED)) return undefined;
  return {
    block: `Nothing was done: this call holds ${REDACTED}, which Chela shows in place of a secret. The file has the real value, and writing the placeholder would destroy it. Edit around that value, or read the file itself first.`,
  };
}
