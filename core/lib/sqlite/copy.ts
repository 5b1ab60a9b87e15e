import { chmodSync, renameSync, rmSync } from "node:fs";
import type { Connection } from "./driver.ts";
import { corruption } from "./troubles.ts";

export function checkIntact(connection: Connection): void {
  const verdict = connection.pragma("quick_check(1)", { simple: true });
  if (verdict !== "ok") throw corruption(String(verdict));
}

/** A consistent copy, taken while others write. One that could not be finished never bears a backup's name. */
export function copyDatabase(connection: Connection, path: string): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    connection.prepare("VACUUM INTO ?").run(draft);
    chmodSync(draft, 0o600);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
