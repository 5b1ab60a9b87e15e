import { codeOf } from "../errors.ts";

/** What a storage error means for the owner. */
export interface Trouble {
  kind: "locked" | "full" | "read-only" | "corrupt" | "io";
  /** Follows the name of the file or folder. */
  cause: string;
  fix: string;
}

const TROUBLES: (Trouble & { codes: RegExp })[] = [
  {
    kind: "locked",
    codes: /^SQLITE_(?:BUSY|LOCKED)/,
    cause: "is locked by another process",
    fix: "Close the program that has it open, such as a SQLite browser.",
  },
  { kind: "full", codes: /^(?:SQLITE_FULL|ENOSPC|EDQUOT)/, cause: "is on a full disk", fix: "Free some space." },
  {
    kind: "read-only",
    codes: /^(?:SQLITE_(?:READONLY|CANTOPEN|PERM)|EACCES|EPERM|EROFS)/,
    cause: "is read-only or cannot be opened",
    fix: "Let the gateway's user write to the data directory and to every file in it.",
  },
  {
    kind: "corrupt",
    codes: /^SQLITE_(?:CORRUPT|NOTADB)/,
    cause: "is corrupt",
    fix: 'Restore it with "openclaw chela backup restore", or move chela.db away to start afresh.',
  },
  {
    kind: "io",
    codes: /^(?:SQLITE_IOERR|EFBIG|EIO$)/,
    cause: "cannot be read or written",
    fix: "Check the disk, its free space and any limit on file size.",
  },
];

export function corruption(message: string): Error {
  return Object.assign(new Error(message), { code: "SQLITE_CORRUPT" });
}

export function troubleOf(error: unknown): Trouble | undefined {
  return TROUBLES.find(({ codes }) => codes.test(codeOf(error)));
}

/** One wording for each trouble with the data directory, whichever file and extension met it. */
export function describeTrouble(dataDir: string, error: unknown): string | undefined {
  const trouble = troubleOf(error);
  const { path } = (error ?? {}) as { path?: string };
  const isOurs = path === undefined ? codeOf(error).startsWith("SQLITE_") : String(path).startsWith(dataDir);
  return trouble && isOurs ? `the data in ${dataDir} ${trouble.cause}. ${trouble.fix}` : undefined;
}
