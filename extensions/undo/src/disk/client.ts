import { join } from "node:path";
import { Child, DAY_MS, programPath } from "../../../../core/lib/index.ts";
import { type Cx, sharedValue } from "../../../../core/sdk.ts";
import { undoSettings } from "../settings.ts";
import type { Disk, DiskOptions } from "./disk.ts";
import { realPath } from "./names.ts";

const IDLE_MS = 30 * 60_000;

export const diskProcess = sharedValue<{ child?: Child<unknown, unknown>; args?: string }>("undo.disk", () => ({}));

export const folderOf = ({ dataDir }: Cx<"dataDir">): string => join(dataDir, "undo");

/** Calls a method of `Disk`, off the gateway's thread. Calls are answered in order. */
export function onDisk<Method extends keyof Disk>(
  cx: Cx<"dataDir" | "rootDir">,
  method: Method,
  argument: Parameters<Disk[Method]>[0],
): Promise<Awaited<ReturnType<Disk[Method]>>> {
  const { maxMegabytes, maxFileMegabytes, keepDays } = cx.settings.get(undoSettings);
  const args = JSON.stringify({
    dir: folderOf(cx),
    skipped: [realPath(cx.dataDir)],
    maxBytes: maxMegabytes * 2 ** 20,
    maxFileBytes: maxFileMegabytes * 2 ** 20,
    keepMs: keepDays * DAY_MS,
  } satisfies DiskOptions);
  const slot = cx.state(diskProcess);
  if (!slot.child || slot.args !== args) {
    slot.child?.stop();
    const program = programPath(cx.rootDir, "extensions/undo/src/disk/disk.child.ts");
    slot.child = new Child({ program, args: [args], idleMs: IDLE_MS });
    slot.args = args;
  }
  return slot.child.ask([method, argument]) as Promise<Awaited<ReturnType<Disk[Method]>>>;
}
