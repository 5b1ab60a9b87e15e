import { promisify } from "node:util";
import { brotliDecompress, gunzip, inflate, zstdDecompress } from "node:zlib";
import { Refusal } from "../../../../core/http.ts";
import { codeOf } from "../../../../core/lib/index.ts";

const UNPACKERS = new Map(
  Object.entries({ gzip: gunzip, deflate: inflate, br: brotliDecompress, zstd: zstdDecompress }),
);

export function tooLarge(maxBytes: number): Refusal {
  return new Refusal(
    413,
    `The request body is over the proxy's limit of ${maxBytes / 2 ** 20} MB (compress.proxyMaxMegabytes).`,
  );
}

/** Nothing when the encoding is unknown or the bytes are not in it. */
export async function unpackBody(body: Buffer, encoding = "identity", maxBytes: number): Promise<Buffer | undefined> {
  const name = encoding.trim().toLowerCase();
  const unpack = UNPACKERS.get(name) as typeof gunzip | undefined;
  try {
    return name === "identity"
      ? body
      : unpack && (await promisify(unpack)(body, { maxOutputLength: Math.ceil(maxBytes) }));
  } catch (error) {
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") throw tooLarge(maxBytes);
    return undefined;
  }
}
