import type { App } from "../../../core/runtime/runtime.ts";
import { lazy } from "../../../core/lib/lazy.ts";
import type { ToolCall } from "../../../core/contract/stages.ts";
import { asString } from "../../../core/lib/values.ts";

const REMEMBERED_EXITS = 256;
const diagnostics = lazy(() => import("openclaw/plugin-sdk/diagnostic-runtime"));

interface Exit {
  ts: number;
  sessionKey?: string;
  commandLength: number;
  exitCode?: number;
}

const exits = (app: App): Exit[] => app.shared("core.exits", () => []);

/** The host reports each command's exit as a diagnostic, wherever it ran. Returns how to stop listening. */
export async function watchExits(app: App): Promise<() => void> {
  return (await diagnostics()).onDiagnosticEvent((event) => {
    if (event.type === "exec.process.completed" && exits(app).push(event) > REMEMBERED_EXITS) exits(app).shift();
  });
}

/** The exit code of a call whose result lost it. A report names only its session and its command's length. */
export async function reportedExit(app: App, call: ToolCall): Promise<number | undefined> {
  const command = call.tool === "exec" && asString(call.rewritten?.command ?? call.params.command);
  if (!command || !app.host) return undefined;
  await (await diagnostics()).waitForDiagnosticEventsDrained();
  const fitting = exits(app).filter(
    ({ ts, sessionKey, commandLength }) =>
      ts >= call.startedAt && sessionKey === call.scope.sessionKey && commandLength === command.length,
  );
  const codes = new Set(fitting.map(({ exitCode }) => exitCode));
  return codes.size === 1 ? [...codes][0] : undefined;
}
