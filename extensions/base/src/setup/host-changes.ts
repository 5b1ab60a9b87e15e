import { chmodSync, copyFileSync, existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { nameOf } from "../../../../core/admin.ts";
import { isRecord, isSecretName, newBackupPath, REDACTED, redactValue, valueAt } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";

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

/** Writes through the host, which validates the result and refuses a bad one whole. Returns the backup's path. */
export async function writeEdits(cx: Cx<"dataDir" | "host">, edits: readonly Edit[]): Promise<string | undefined> {
  const { path, write } = cx.host.config;
  const backup = existsSync(path) ? newBackupPath(cx.dataDir, "openclaw.json") : undefined;
  if (backup) {
    copyFileSync(path, backup);
    chmodSync(backup, 0o600);
  }
  await write((draft) => {
    for (const edit of edits) applyEdit(draft, edit);
  });
  return backup;
}
