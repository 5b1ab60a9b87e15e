import { deflateRawSync, inflateRawSync } from "node:zlib";

/** Below this, starting zlib costs more than the bytes that it saves are worth. */
const MIN_DEFLATED_CHARS = 16_000;

/** JSON, which is deflated when it is long. */
export type Packed = string | Buffer;

export function pack(value: unknown): Packed {
  const json = JSON.stringify(value);
  return json.length < MIN_DEFLATED_CHARS ? json : deflateRawSync(json, { level: 1 });
}

export function jsonOf(packed: Packed): string {
  return typeof packed === "string" ? packed : inflateRawSync(packed).toString();
}
