import { homedir } from "node:os";
import { join } from "node:path";
import { resolvePath } from "../../../core/lib/index.ts";

function homeOf({ OPENCLAW_HOME = "" }: NodeJS.ProcessEnv): string {
  return OPENCLAW_HOME.trim() ? resolvePath(".", OPENCLAW_HOME.trim()) : homedir();
}

/** A path from the environment, where `~` is the host's own home. */
function pathIn(env: NodeJS.ProcessEnv, name: string): string | undefined {
  const given = env[name]?.trim();
  return given ? resolvePath(".", given, homeOf(env)) : undefined;
}

/** OpenClaw's state directory, found as the host finds it. For when the host is not there to ask. */
export function defaultStateDir(env: NodeJS.ProcessEnv = process.env): string {
  const profile = env.OPENCLAW_PROFILE && env.OPENCLAW_PROFILE !== "default" ? `-${env.OPENCLAW_PROFILE}` : "";
  return pathIn(env, "OPENCLAW_STATE_DIR") ?? join(homeOf(env), `.openclaw${profile}`);
}

export function hostConfigPath(stateDir: string, env: NodeJS.ProcessEnv = process.env): string {
  return pathIn(env, "OPENCLAW_CONFIG_PATH") ?? join(stateDir, "openclaw.json");
}
