import { App } from "../core/app.ts";
import { messageOf } from "../core/errors.ts";
import type { Extension } from "../core/extension.ts";
import { readHostConfig } from "../core/host-config.ts";
import { defaultStateDir } from "../core/paths.ts";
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
