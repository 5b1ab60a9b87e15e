import { rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { nameOf } from "../../../../core/admin.ts";
import { readIfThere, valueAt, writePrivateFile } from "../../../../core/lib/index.ts";
import type { Cx, HostChange, SetupContext } from "../../../../core/sdk.ts";
import { type Edit, editsFor } from "./host-changes.ts";

const recordPath = (cx: Cx<"dataDir">): string => join(cx.dataDir, `setup-${cx.pluginId}.json`);

function recorded(cx: Cx<"dataDir">): Edit[] {
  return JSON.parse(readIfThere(recordPath(cx)) ?? "[]");
}

export async function planSetup({ bundle, host }: Cx<"bundle" | "host">, context: SetupContext): Promise<Edit[]> {
  const changes: HostChange[] = [];
  for (const extension of bundle.extensions) changes.push(...((await extension.setup?.(context)) ?? []));
  const unwritten = new Set(changes.flatMap(({ path, unwritten }) => (unwritten ? [path] : [])));
  return editsFor(host.config.current(), changes).map((edit) =>
    unwritten.has(edit.path) ? { ...edit, before: undefined } : edit,
  );
}

/** Keeps what each key was before the first setup that changed it. */
export function recordSetup(cx: Cx<"dataDir">, edits: readonly Edit[]): void {
  const byName = new Map(recorded(cx).map((edit) => [nameOf(edit.path), edit]));
  for (const { path, before, after } of edits) {
    const first = byName.get(nameOf(path));
    byName.set(nameOf(path), {
      path,
      before: first && isDeepStrictEqual(first.after, before) ? first.before : before,
      after,
    });
  }
  writePrivateFile(recordPath(cx), JSON.stringify([...byName.values()], null, 2));
}

export function forgetSetup(cx: Cx<"dataDir">): void {
  rmSync(recordPath(cx), { force: true });
}

/** Takes back what setup did, and leaves what the owner has changed since. */
export function planUndo(cx: Cx<"dataDir">, config: unknown, say: (line: string) => void): Edit[] {
  const wanted = recorded(cx).flatMap(({ path, before, after }) => {
    const now = valueAt(config, path);
    if (isDeepStrictEqual(now, after)) return [{ path, value: before }];
    if (Array.isArray(now) && Array.isArray(after)) {
      const added = after.filter((item) => !(Array.isArray(before) && before.includes(item)));
      return [{ path, value: now.filter((item) => !added.includes(item)) }];
    }
    if (!isDeepStrictEqual(now, before)) say(`${nameOf(path)} was changed after setup, so it stays as it is.`);
    return [];
  });
  return editsFor(config, wanted);
}
