import { chmodSync, copyFileSync, existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { App } from "../../../../core/runtime/runtime.ts";
import { newBackupPath } from "../../../../core/lib/sqlite/backups.ts";
import { codeOf } from "../../../../core/lib/errors.ts";
import { hostConfigPath } from "../../../../hosts/openclaw/config.ts";
import { nameOf } from "../../../../core/services/settings/entries.ts";
import { isSecretName, REDACTED, redactValue } from "../../../../core/lib/text/redact.ts";
import { isRecord, valueAt } from "../../../../core/lib/values.ts";

/** One key of `openclaw.json`. A missing side means that the key is not there. */
export interface Edit {
  path: readonly string[];
  before?: unknown;
  after?: unknown;
  reason?: string;
  secret?: boolean;
}

/** The edits that these values would make. Values that are there already make none. */
export function editsFor(
  config: unknown,
  wanted: readonly (Pick<Edit, "path" | "reason" | "secret"> & { value: unknown })[],
): Edit[] {
  return wanted
    .map(({ path, value, reason, secret }) => ({ path, before: valueAt(config, path), after: value, reason, secret }))
    .filter(({ before, after }) =>
      before === undefined
        ? after !== undefined
        : after === undefined || !isDeepStrictEqual(structuredClone(before), structuredClone(after)),
    );
}

export function withoutSecrets(edit: Edit): Edit {
  const hide = (value: unknown): unknown =>
    value !== undefined && (edit.secret || isSecretName(edit.path.at(-1) ?? "")) ? REDACTED : redactValue(value);
  return { path: edit.path, before: hide(edit.before), after: hide(edit.after), reason: edit.reason };
}

export function formatEdits(edits: readonly Edit[]): string {
  const lines = edits
    .map(withoutSecrets)
    .flatMap(({ path, before, after, reason }) => [
      ...(reason ? [`# ${reason}`] : []),
      ...(before === undefined ? [] : [`- ${nameOf(path)} = ${JSON.stringify(before)}`]),
      ...(after === undefined ? [] : [`+ ${nameOf(path)} = ${JSON.stringify(after)}`]),
    ]);
  return lines.join("\n");
}

/** Sets a key, or removes it together with the tables that this leaves empty. */
export function applyEdit(table: Record<string, unknown>, { path: [key = "", ...rest], after }: Edit): void {
  if (key === "__proto__") throw new Error("__proto__ is not a setting");
  let value = after;
  if (rest.length > 0) {
    const inner = Object.hasOwn(table, key) && isRecord(table[key]) ? table[key] : {};
    applyEdit(inner, { path: rest, after });
    value = Object.keys(inner).length > 0 ? inner : undefined;
  }
  if (value === undefined) delete table[key];
  else table[key] = value;
}

async function hostWriter(app: App): Promise<NonNullable<App["host"]>["runtime"]["config"]["mutateConfigFile"]> {
  if (app.host) return app.host.runtime.config.mutateConfigFile;
  try {
    return (await import("openclaw/plugin-sdk/config-mutation")).mutateConfigFile;
  } catch (cause) {
    if (codeOf(cause) !== "ERR_MODULE_NOT_FOUND") throw cause;
    throw new Error(`only OpenClaw can change its settings, so run this as "openclaw ${app.pluginId} …"`, { cause });
  }
}

/** Writes through the host, which validates the result and refuses a bad one whole. Returns the backup's path. */
export async function writeEdits(app: App, edits: readonly Edit[]): Promise<string | undefined> {
  const mutateConfigFile = await hostWriter(app);
  const path = hostConfigPath(app.stateDir);
  const backup = existsSync(path) ? newBackupPath(app.dataDir, "openclaw.json") : undefined;
  if (backup) {
    copyFileSync(path, backup);
    chmodSync(backup, 0o600);
  }
  await mutateConfigFile({
    afterWrite: { mode: "auto" },
    mutate(draft) {
      for (const edit of edits) applyEdit(draft as Record<string, unknown>, edit);
    },
  });
  return backup;
}
