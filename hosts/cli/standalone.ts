import { messageOf } from "../../core/lib/index.ts";
import { createRuntime, type Runtime, type RuntimeOptions } from "../../core/runtime/index.ts";
import type { Extension } from "../../core/sdk.ts";
import { readHostConfig } from "../openclaw/config.ts";
import { createHost } from "../openclaw/host.ts";
import { defaultStateDir } from "../openclaw/rules/paths.ts";
import { vocabulary } from "../vocabulary.ts";
import { runProgram } from "./program.ts";

/** Chela without a gateway, on the settings and data of an OpenClaw state directory. */
export function openStandalone({
  stateDir = defaultStateDir(),
  ...options
}: Omit<RuntimeOptions, "host" | "vocabulary"> & { stateDir?: string }): Runtime {
  const config = readHostConfig(stateDir);
  return createRuntime({ ...options, vocabulary, host: createHost({ stateDir, config: () => config }) });
}

/** Resolves to the exit code. */
export async function runStandalone(extensions: readonly Extension[], argv: string[]): Promise<number> {
  try {
    const runtime = openStandalone({ extensions });
    // Serving commands return while their server runs on, so the database closes only at the very end.
    process.once("exit", () => runtime.close());
    return await runProgram(runtime, argv);
  } catch (error) {
    console.error(`chela: ${messageOf(error)}`);
    return 1;
  }
}
