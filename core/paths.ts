import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { resolvePath } from "./sessions/project.ts";

/** OpenClaw's state directory, found as the host finds it. For when the host is not there to ask. */
export function defaultStateDir(env: NodeJS.ProcessEnv = process.env): string {
  if (env.OPENCLAW_STATE_DIR) return resolvePath(".", env.OPENCLAW_STATE_DIR);
  const profile = env.OPENCLAW_PROFILE && env.OPENCLAW_PROFILE !== "default" ? `-${env.OPENCLAW_PROFILE}` : "";
  return join(env.OPENCLAW_HOME ? resolvePath(".", env.OPENCLAW_HOME) : homedir(), `.openclaw${profile}`);
}

/** The folder with the manifest, whether this file runs from source or from `dist`. */
export function packageRoot(): string {
  let dir = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(dir, "openclaw.plugin.json")) && dir !== dirname(dir)) dir = dirname(dir);
  return dir;
}

/** Where a `*.child.ts` program is in an install: as source in a checkout, compiled in a packed release. */
export function childProgram(rootDir: string, sourcePath: string): string {
  const source = join(rootDir, sourcePath);
  return existsSync(source) ? source : join(rootDir, "dist", sourcePath.replace(/\.ts$/, ".js"));
}
