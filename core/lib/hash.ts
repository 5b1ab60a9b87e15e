import { createRequire } from "node:module";
import { processWide } from "./process-wide.ts";

type Blake3 = { hash(bytes: Uint8Array): Buffer };

/** The BLAKE3 digest in hex. Only the one-shot call is used, because the library leaks undigested hashers. */
export function blake3(data: Uint8Array | string): string {
  const library = processWide<Blake3>("blake3", () => createRequire(import.meta.url)("blake3-wasm"));
  return library.hash(typeof data === "string" ? Buffer.from(data) : data).toString("hex");
}
