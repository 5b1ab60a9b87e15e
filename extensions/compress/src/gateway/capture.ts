import { mkdir, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { asString } from "../../../../core/lib/index.ts";
import { type Cx, sharedMap, type ToolCall, type Verdict } from "../../../../core/sdk.ts";
import { compressSettings } from "../settings.ts";
import { mayCapture, TAIL, TEE } from "./capture-policy.ts";

/** `ulimit -f` counts blocks of 512 or 1,024 bytes, by shell: 16 or 32 MB. */
const MAX_BLOCKS = 32_768;
const END_BYTES = 16_000_000;
/** Linux takes 128 KB in one argument, and the host may quote the command once more. */
const MAX_COMMAND_BYTES = 120_000;
const captures = sharedMap<string>("compress.captures", 256);
const STALE_MS = 6 * 3_600_000;

export interface WholeOutput {
  text: string;
  exitCode?: number;
  /** It was too long to keep, and this is its last part. */
  lostStart?: boolean;
}

const folderOf = (cx: Cx<"dataDir">): string => join(cx.dataDir, "captures");
const quote = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
const filesOf = (path: string): string[] => [path, `${path}.end`, `${path}.exit`];
const keyOf = ({ scope, id }: ToolCall): string => `${scope.sessionKey}\n${id}`;

/**
 * The same command, with its output copied to `path`, the last of it to `path.end`, and its exit code to `path.exit`.
 * The code comes back through descriptor 4, so neither `pipefail` nor a writable disk is needed. A copy that could
 * not be finished is emptied.
 */
export function wrapCommand(command: string, path: string): string {
  const [whole, end, exit] = filesOf(path).map(quote);
  const run = `{ (eval ${quote(command)}) 2>&1 3>&- 4>&-; echo $? >&4; }`;
  const copy = `(trap '' XFSZ PIPE; ulimit -f ${MAX_BLOCKS}; ${TEE} ${whole} /dev/fd/5 5>&1 >&3 || true >${whole}) 2>/dev/null`;
  const keepEnd = `(umask 77; ${TAIL} -c ${END_BYTES} >${end} || true >${end}) 2>/dev/null`;
  return `{ chela_exit=$({ ${run} | ${copy} | ${keepEnd}; } 4>&1); } 3>&1; (echo $chela_exit >${exit}) 2>/dev/null; exit $chela_exit`;
}

/** The `call` stage. Middleware gets only a result's first 100,000 characters, and a run's verdict is at its end. */
export async function captureCall(cx: Cx<"dataDir" | "host">, call: ToolCall): Promise<Verdict | undefined> {
  const command = call.via !== "code_mode" && call.command;
  if (!command) return undefined;
  if (!cx.settings.get(compressSettings, call.scope).capture || !(await mayCapture(cx, call, command)))
    return undefined;
  const path = join(folderOf(cx), crypto.randomUUID());
  const wrapped = wrapCommand(asString(call.rewritten?.command) ?? command, path);
  if (Buffer.byteLength(quote(wrapped)) > MAX_COMMAND_BYTES) return undefined;
  await mkdir(folderOf(cx), { recursive: true, mode: 0o700 });
  await writeFile(path, "", { mode: 0o600 });
  cx.state(captures).set(keyOf(call), path);
  return { params: { command: wrapped } };
}

async function readCapture(path: string): Promise<WholeOutput | undefined> {
  const read = (file: string): Promise<string> => readFile(file, "utf8").catch(() => "");
  const [whole, exit] = await Promise.all([read(path), read(`${path}.exit`)]);
  const exitCode = exit.trim() ? Number(exit) : undefined;
  // The copy of a command that was stopped may have run into its limit long before.
  if (whole)
    return exitCode === undefined && Buffer.byteLength(whole) > END_BYTES ? undefined : { text: whole, exitCode };
  const end = await read(`${path}.end`);
  return end ? { text: end, exitCode, lostStart: Buffer.byteLength(end) >= END_BYTES } : undefined;
}

/** Ends a finished call's capture and, when `wanted`, returns all that it printed. */
export async function takeCapture(cx: Cx, call: ToolCall, wanted: boolean): Promise<WholeOutput | undefined> {
  const path = cx.state(captures).get(keyOf(call));
  if (!path) return undefined;
  cx.state(captures).delete(keyOf(call));
  const output = wanted ? await readCapture(path) : undefined;
  await Promise.all(filesOf(path).map((file) => rm(file, { force: true })));
  return output;
}

/** Removes what is left of commands that were blocked, or that nobody polled to their end. */
export async function pruneCaptures(cx: Cx<"dataDir">): Promise<void> {
  for (const name of await readdir(folderOf(cx)).catch(() => [])) {
    const path = join(folderOf(cx), name);
    const changedAt = (await stat(path).catch(() => undefined))?.mtimeMs ?? 0;
    if (cx.now() - changedAt > STALE_MS) await rm(path, { force: true });
  }
}

export async function forgetCaptures(cx: Cx, sessionKey: string): Promise<void> {
  for (const [key, path] of [...cx.state(captures)]) {
    if (!key.startsWith(`${sessionKey}\n`)) continue;
    cx.state(captures).delete(key);
    await Promise.all(filesOf(path).map((file) => rm(file, { force: true })));
  }
}
