import { rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { App } from "../../../../core/runtime/runtime.ts";
import type { HostChange, SetupContext } from "../../../../core/contract/extension.ts";
import { readIfThere, writePrivateFile } from "../../../../core/lib/files.ts";
import { nameOf } from "../../../../core/services/settings/entries.ts";
import { valueAt } from "../../../../core/lib/values.ts";
import { type Edit, editsFor } from "./host-changes.ts";

const recordPath = (app: App): string => join(app.dataDir, `setup-${app.pluginId}.json`);

function recorded(app: App): Edit[] {
  return JSON.parse(readIfThere(recordPath(app)) ?? "[]");
}

export async function planSetup(context: SetupContext): Promise<Edit[]> {
  const changes: HostChange[] = [];
  for (const extension of context.app.extensions) changes.push(...((await extension.setup?.(context)) ?? []));
  return editsFor(context.config, changes);
}

/** Keeps what each key was before the first setup that changed it. */
export function recordSetup(app: App, edits: readonly Edit[]): void {
  const byName = new Map(recorded(app).map((edit) => [nameOf(edit.path), edit]));
  for (const { path, before, after } of edits) {
    const first = byName.get(nameOf(path));
    byName.set(nameOf(path), {
      path,
      before: first && isDeepStrictEqual(first.after, before) ? first.before : before,
      after,
    });
  }
  writePrivateFile(recordPath(app), JSON.stringify([...byName.values()], null, 2));
}

export function forgetSetup(app: App): void {
  rmSync(recordPath(app), { force: true });
}

/** Takes back what setup did, and leaves what the owner has changed since. */
export function planUndo(app: App, config: unknown, say: (line: string) => void): Edit[] {
  const wanted = recorded(app).flatMap(({ path, before, after }) => {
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
