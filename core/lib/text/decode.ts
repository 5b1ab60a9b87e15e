/**
 * Reads a file as people save it: UTF-8 or UTF-16, with or without a byte-order mark, with any line ending.
 * Throws, naming the line, on any other encoding, because a guess would garble names silently.
 */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch (cause) {
    const loose = new TextDecoder(encoding).decode(bytes);
    const line = loose.slice(0, loose.indexOf("\ufffd")).split("\n").length;
    throw new Error(
      `line ${line} is not valid ${encoding.toUpperCase()}. Save the file as UTF-8, not as ANSI, Windows-1252 or GBK`,
      { cause },
    );
  }
}

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}
