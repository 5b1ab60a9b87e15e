// A file's name need not be UTF-8. Each high byte of such a name becomes a private-use character, so that it is text.
import { isUtf8 } from "node:buffer";
import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";

const BASE = 0xf700;
const ESCAPED = /([\uf780-\uf7ff])/;

export function nameOf(bytes: Buffer): string {
  const text = bytes.toString();
  if (isUtf8(bytes) && !ESCAPED.test(text)) return text;
  return String.fromCharCode(...Array.from(bytes, (byte) => (byte < 0x80 ? byte : BASE + byte)));
}

/** A path from the file system. Each name in it is spelled as a listing would spell it. */
export function pathOf(bytes: Buffer): string {
  const names = bytes.toString("latin1").split(sep);
  return names.map((name) => nameOf(Buffer.from(name, "latin1"))).join(sep);
}

export const realPath = (path: string): string =>
  existsSync(raw(path)) ? pathOf(realpathSync.native(raw(path), "buffer")) : path;

/** A path as the file system has it. */
export function raw(path: string): string | Buffer {
  if (!ESCAPED.test(path)) return path;
  return Buffer.concat(
    path.split(ESCAPED).map((part, i) => (i % 2 ? Buffer.of(part.charCodeAt(0) - BASE) : Buffer.from(part))),
  );
}

/** True for the folder itself too. */
export function isWithin(folder: string, path: string): boolean {
  const inside = relative(folder, path);
  return inside !== ".." && !inside.startsWith(`..${sep}`) && !isAbsolute(inside);
}
