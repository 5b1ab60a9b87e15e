import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

export const UNMARKED_UTF16 = "it has NUL bytes, so it is binary, or UTF-16 without a byte-order mark";

/** The one place where bytes become text: UTF-8, unless a byte-order mark says otherwise. A stray byte becomes U+FFFD. */
export function decodeBytes(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}

/** Why the decoded text is not what was saved, if it is not. */
export function whyGarbled(bytes: Uint8Array, text: string): string | undefined {
  if (text.includes("\0")) return UNMARKED_UTF16;
  const at = text.indexOf("\ufffd");
  if (at < 0 || isUtf8(bytes)) return undefined;
  return `line ${text.slice(0, at).split(/\r\n?|\n/).length} is not valid UTF-8`;
}

/** A file that a person saved, with `\n` for every line end. It throws rather than garble a name in silence. */
export function decodeText(bytes: Uint8Array): string {
  const text = decodeBytes(bytes);
  const problem = whyGarbled(bytes, text);
  if (problem) throw new Error(`${problem}. Save the file as UTF-8, not as ANSI, Windows-1252 or GBK`);
  return text.replace(/\r\n?/g, "\n");
}
