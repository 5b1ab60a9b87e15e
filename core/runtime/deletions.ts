import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { App } from "./runtime.ts";
import { troubleOf } from "../lib/sqlite/troubles.ts";
import { isIncognitoKey } from "../contract/scope.ts";

const RETRY_MS = 2000;

/** An owed deletion is the name of an empty file, which even a full disk can usually take. */
const folderOf = (app: App): string => join(app.dataDir, "deletions", app.pluginId);
const fileOf = (app: App, key: string): string => join(folderOf(app), Buffer.from(key).toString("base64url"));

/** Removes what is kept of a conversation. The host tells of a deletion only once, so it is tried until it works. */
export async function forgetSession(app: App, sessionKey: string): Promise<void> {
  let isOwed = false;
  // Extensions go first, while core still knows the session; and those switched off kept data too.
  for (const extension of app.installed.toReversed()) {
    try {
      await extension.forget?.(app, sessionKey);
    } catch (error) {
      app.faults.report(extension.id, error);
      isOwed = troubleOf(error) !== undefined;
      if (isOwed) break;
    }
  }
  if (isIncognitoKey(sessionKey)) return;
  const retries = app.shared(`core.deletions.${app.pluginId}`, () => new Map<string, NodeJS.Timeout>());
  clearTimeout(retries.get(sessionKey));
  retries.delete(sessionKey);
  if (isOwed) retries.set(sessionKey, setTimeout(forgetSession, RETRY_MS, app, sessionKey).unref());
  app.faults.containSync("core", () => {
    const file = fileOf(app, sessionKey);
    if (!isOwed) return existsSync(file) && rmSync(file);
    mkdirSync(folderOf(app), { recursive: true, mode: 0o700 });
    writeFileSync(file, "");
  });
}

/** Applies the deletions that an earlier process still owed. */
export async function settleDeletions(app: App): Promise<void> {
  const names = app.faults.containSync("core", () => (existsSync(folderOf(app)) ? readdirSync(folderOf(app)) : []));
  for (const name of names ?? []) await forgetSession(app, Buffer.from(name, "base64url").toString());
}
