import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import JSON5 from "json5";
import { messageOf } from "./errors.ts";
import type { HostConfig } from "./extension.ts";
import { decodeText } from "./text/decode.ts";

export function hostConfigPath(stateDir: string): string {
  return process.env.OPENCLAW_CONFIG_PATH ?? join(stateDir, "openclaw.json");
}

/** `openclaw.json` as it is written, for when the host is not there to resolve it. */
export function readHostConfig(stateDir: string): HostConfig {
  const path = hostConfigPath(stateDir);
  try {
    return existsSync(path) ? JSON5.parse(decodeText(readFileSync(path))) : {};
  } catch (cause) {
    throw new Error(`cannot read ${path}: ${messageOf(cause)}`, { cause });
  }
}
