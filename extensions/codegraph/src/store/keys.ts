import { crc32 } from "node:zlib";

/**
 * What resolving a file can depend on. Each file records the keys that its resolution looked at, found or not,
 * and a change re-resolves exactly the files that hold one of its keys.
 */
export const key = {
  /** One top-level name of a file. The empty name is the file itself. */
  name: (path: string, name = ""): string => `${path}\n${name}`,
  /** Every definition with this name, or this qualified name. */
  everywhere: (name: string): string => `\n${name}`,
  namespace: (namespace: string): string => `\n\n${namespace}`,
};

export function packKeys(keys: Iterable<string>): Buffer {
  return Buffer.from(Uint32Array.from(keys, (each) => crc32(each)).buffer);
}

/** Tests packed keys against these. A collision only costs a needless resolution. */
export function matcherOf(keys: Iterable<string>): (packed: Buffer) => boolean {
  const wanted = new Set(Array.from(keys, (each) => crc32(each)));
  return (packed) => new Uint32Array(Uint8Array.from(packed).buffer).some((each) => wanted.has(each));
}
