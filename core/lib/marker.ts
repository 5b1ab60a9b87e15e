import { blake3 } from "./hash.ts";

export const RETRIEVE_TOOL = "headroom_retrieve";
/** 64 bits of the digest: every marker is paid for in tokens. */
export const HASH_LENGTH = 16;
const MARKER = /<<ccr:([0-9a-f]{16}) \d+_rows_offloaded>>/g;
/** Never valid UTF-8, so it can announce the other encoding. */
const UTF16_MARK = Buffer.from([0xff, 0xfe]);

export function formatMarker(hash: string, rows: number): string {
  return `<<ccr:${hash} ${rows}_rows_offloaded>>`;
}

/** The distinct hashes that a text names. Anyone can type a marker, so this does not prove that they are stored. */
export function hashesIn(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(MARKER), (match) => match[1] as string))];
}

/** UTF-8, unless the text has a lone surrogate, which only UTF-16 can hold. */
export function encodeOriginal(text: string): Buffer {
  return text.isWellFormed() ? Buffer.from(text) : Buffer.concat([UTF16_MARK, Buffer.from(text, "utf16le")]);
}

/** The archive's own format, which unlike a file keeps a leading mark and lone surrogates. */
export function decodeOriginal(bytes: Buffer): string {
  if (bytes[0] === 0xfe) return decodeOriginal(Buffer.from(bytes).swap16());
  return bytes.subarray(0, 2).equals(UTF16_MARK) ? bytes.toString("utf16le", 2) : bytes.toString();
}

/** The hash under which the archive stores a text. */
export function hashOf(text: string | Buffer): string {
  return blake3(typeof text === "string" ? encodeOriginal(text) : text).slice(0, HASH_LENGTH);
}
