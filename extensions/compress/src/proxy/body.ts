import type { IncomingMessage } from "node:http";
import { promisify } from "node:util";
import { brotliDecompress, gunzip, inflate, zstdDecompress } from "node:zlib";
import { codeOf } from "../../../../core/errors.ts";

const UNPACKERS = new Map(
  Object.entries({ gzip: gunzip, deflate: inflate, br: brotliDecompress, zstd: zstdDecompress }),
);

/** The proxy's own answer to a request that it will not pass on. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

function tooLarge(maxBytes: number): Refusal {
  return new Refusal(
    413,
    `The request body is over the proxy's limit of ${maxBytes / 2 ** 20} MB (compress.proxyMaxMegabytes).`,
  );
}

export async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  if (Number(request.headers["content-length"]) > maxBytes) throw tooLarge(maxBytes);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(maxBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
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
