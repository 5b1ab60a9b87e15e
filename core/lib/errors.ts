/** The caller asked wrongly. The message says how to ask, and the CLI exits with 2. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** The code of an error that says that Redis cannot be reached, for whatever reason. */
export const REDIS_DOWN = "REDIS_DOWN";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Node's and SQLite's `code`, or an empty string. */
export function codeOf(error: unknown): string {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : "";
}
