import { App } from "../../core/runtime/runtime.ts";
import { messageOf } from "../../core/lib/errors.ts";
import type { Extension } from "../../core/contract/extension.ts";
import { readHostConfig } from "../openclaw/config.ts";
import { defaultStateDir } from "../../core/lib/paths.ts";
import { runProgram } from "./program.ts";

/** Runs `chela` without the host, on the same settings and data. Resolves to the exit code. */
export async function runStandalone(extensions: readonly Extension[], argv: string[]): Promise<number> {
  try {
    const stateDir = defaultStateDir();
    const config = readHostConfig(stateDir);
    const app = new App({ extensions, stateDir, hostConfig: () => config });
    // Serving commands return while their server runs on, so the database closes only at the very end.
    process.once("exit", () => app.close());
    return await runProgram(app, argv);
  } catch (error) {
    console.error(`chela: ${messageOf(error)}`);
    return 1;
  }
}
