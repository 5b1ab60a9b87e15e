import { redactSecrets } from "../text/redact.ts";
import type { Connection } from "./driver.ts";

/** A column's value without secrets. JSON is masked string by string, so that it stays JSON. */
export function maskStored(value: string): string {
  if (!/^[{[]/.test(value)) return redactSecrets(value);
  try {
    const parsed = JSON.parse(value);
    const masked = JSON.stringify(parsed, (_key, item) => (typeof item === "string" ? redactSecrets(item) : item));
    return masked === JSON.stringify(parsed) ? value : masked;
  } catch {
    return redactSecrets(value);
  }
}

/** For migrations: masks the secrets that an earlier release stored in these columns. */
export function maskColumns(connection: Connection, table: string, columns: readonly string[]): void {
  connection.function("chela_mask", (value: unknown) => (typeof value === "string" ? maskStored(value) : value));
  for (const column of columns)
    connection.exec(`UPDATE ${table} SET ${column} = chela_mask(${column}) WHERE ${column} <> chela_mask(${column})`);
}
