import { asString, lazy } from "../../../core/lib/index.ts";
import type { Runtime } from "../../../core/runtime/index.ts";
import { sharedValue, type ToolCall } from "../../../core/sdk.ts";

const REMEMBERED_EXITS = 256;
const diagnostics = lazy(() => import("openclaw/plugin-sdk/diagnostic-runtime"));

interface Exit {
  ts: number;
  sessionKey?: string;
  commandLength: number;
  exitCode?: number;
}

const exits = sharedValue<Exit[]>("host.exits", () => []);

/** The host reports each command's exit as a diagnostic, wherever it ran. Returns how to stop listening. */
export async function watchExits(runtime: Runtime): Promise<() => void> {
  return (await diagnostics()).onDiagnosticEvent((event) => {
    if (event.type === "exec.process.completed" && runtime.state(exits).push(event) > REMEMBERED_EXITS)
      runtime.state(exits).shift();
  });
}

/** The exit code of a call whose result lost it. A report names only its session and its command's length. */
export async function reportedExit(runtime: Runtime, call: ToolCall): Promise<number | undefined> {
  const command = call.kind === "shell" && asString(call.rewritten?.command ?? call.params.command);
  if (!command || !runtime.host.gateway) return undefined;
  await (await diagnostics()).waitForDiagnosticEventsDrained();
  const fitting = runtime
    .state(exits)
    .filter(
      ({ ts, sessionKey, commandLength }) =>
        ts >= call.startedAt && sessionKey === call.scope.sessionKey && commandLength === command.length,
    );
  const codes = new Set(fitting.map(({ exitCode }) => exitCode));
  return codes.size === 1 ? [...codes][0] : undefined;
}
