import { basename } from "node:path";
import { type Cx, type Scope, sharedMap } from "../../../../core/sdk.ts";

const toldProblems = sharedMap<string>("guard.brokenSettings", 1000);

/** Once per transcript and mistake, because few read the log. Anyone may be in the chat, so it has no path or value. */
export function warnOfBrokenSettings(cx: Cx, scope: Scope): string | undefined {
  if (scope.origin !== "person") return undefined;
  const [problem] = cx.settings.explain(scope).problems;
  const told = cx.state(toldProblems);
  const [stamp, earlier] = [JSON.stringify(problem ?? ""), told.get(scope.transcriptId)];
  told.set(scope.transcriptId, stamp);
  if (!problem || stamp === earlier) return undefined;
  const place = `${basename(problem.source)}${problem.line ? `, line ${problem.line},` : ""}`;
  return `[Chela: tell the user that ${place} has a mistake, so a mode, budget or ban in it may not be in force. "/${cx.pluginId}" shows the owner the cause.]`;
}
