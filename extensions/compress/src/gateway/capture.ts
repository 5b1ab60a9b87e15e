import { mkdir, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { App } from "../../../../core/app.ts";
import { canRetrieve } from "../../../../core/archive/archive.ts";
import type { ToolCall, Verdict } from "../../../../core/stages.ts";
import { asString, setBounded } from "../../../../core/values.ts";
import { compressSettings, isSkipped } from "../settings.ts";
import { mayCapture, TEE } from "./capture-policy.ts";

/** `ulimit -f` counts blocks of 512 or 1,024 bytes, by shell: 16 or 32 MB. */
const MAX_BLOCKS = 32_768;
const REMEMBERED_CAPTURES = 256;
const STALE_MS = 6 * 3_600_000;

const folderOf = (app: App): string => join(app.dataDir, "captures");
const quote = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
const keyOf = ({ scope, id }: ToolCall): string => `${scope.sessionKey}\n${id}`;
const captures = (app: App): Map<string, string> => app.shared("compress.captures", () => new Map());

/**
 * The same command, with its output copied to `path` and its exit code to `path.exit`. The code comes back through
 * descriptor 4, so neither `pipefail` nor a writable disk is needed. A copy that could not be finished is emptied.
 */
export function wrapCommand(command: string, path: string): string {
  const run = `{ (eval ${quote(command)}) 2>&1 3>&- 4>&-; echo $? >&4; }`;
  const copy = `(trap '' XFSZ; ulimit -f ${MAX_BLOCKS}; ${TEE} ${quote(path)} || true >${quote(path)}) 2>/dev/null >&3`;
  return `{ chela_exit=$({ ${run} | ${copy}; } 4>&1); } 3>&1; (echo $chela_exit >${quote(`${path}.exit`)}) 2>/dev/null; exit $chela_exit`;
}

/** The `call` stage. Middleware gets only a result's first 100,000 characters, and a run's verdict is at its end. */
export async function captureCall(app: App, call: ToolCall): Promise<Verdict | undefined> {
  const command = call.tool === "exec" && call.via !== "code_mode" && asString(call.params.command);
  if (!command) return undefined;
  const { capture, mode, skipTools } = app.settings.get(compressSettings, call.scope);
  if (!capture || mode !== "on" || isSkipped(skipTools, "exec") || !canRetrieve(call.scope)) return undefined;
  if (!(await mayCapture(app, call, command))) return undefined;
  const path = join(folderOf(app), crypto.randomUUID());
  await mkdir(folderOf(app), { recursive: true, mode: 0o700 });
  await writeFile(path, "", { mode: 0o600 });
  setBounded(captures(app), keyOf(call), path, REMEMBERED_CAPTURES);
  return { params: { command: wrapCommand(asString(call.rewritten?.command) ?? command, path) } };
}

/** Ends a finished call's capture and, when `wanted`, returns all that it printed. */
export async function takeCapture(
  app: App,
  call: ToolCall,
  wanted: boolean,
): Promise<{ text: string; exitCode?: number } | undefined> {
  const path = captures(app).get(keyOf(call));
  if (!path) return undefined;
  captures(app).delete(keyOf(call));
  const files = [path, `${path}.exit`];
  const [text, exit] = await Promise.all(files.map((file) => (wanted ? readFile(file, "utf8").catch(() => "") : "")));
  await Promise.all(files.map((file) => rm(file, { force: true })));
  return text ? { text, exitCode: exit?.trim() ? Number(exit) : undefined } : undefined;
}

/** Removes what is left of commands that were blocked, or that nobody polled to their end. */
export async function pruneCaptures(app: App): Promise<void> {
  for (const name of await readdir(folderOf(app)).catch(() => [])) {
    const path = join(folderOf(app), name);
    const changedAt = (await stat(path).catch(() => undefined))?.mtimeMs ?? 0;
    if (app.now() - changedAt > STALE_MS) await rm(path, { force: true });
  }
}

export async function forgetCaptures(app: App, sessionKey: string): Promise<void> {
  for (const [key, path] of captures(app)) {
    if (!key.startsWith(`${sessionKey}\n`)) continue;
    captures(app).delete(key);
    await Promise.all([path, `${path}.exit`].map((file) => rm(file, { force: true })));
  }
}
