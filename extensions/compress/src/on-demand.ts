import { messageOf, UsageError } from "../../../core/lib/index.ts";
import { type Cx, canRetrieve, type Scope } from "../../../core/sdk.ts";
import { MAX_INPUT_CHARS, unchanged } from "./engine/compress.ts";
import { type Compressed, KINDS } from "./engine/types.ts";
import { optionsFor, planFor } from "./gateway/planner.ts";

export interface Request {
  content: string;
  /** The file that `content` was read from, which is what the archive keeps. */
  bytes?: Buffer;
  contentType?: string;
  bias?: number;
  query?: string;
  command?: string;
  exitCode?: number;
  lossless?: boolean;
}

/** `ctx_compress` and `chela compress`. `warning` says why content that could be shortened was not. */
export async function compressOnDemand(
  cx: Cx<"archive" | "rootDir">,
  scope: Scope,
  request: Request,
): Promise<Compressed & { warning?: string }> {
  const { content, bytes, command, exitCode } = request;
  const contentType = KINDS.find((kind) => kind === request.contentType);
  if (request.contentType !== undefined && !contentType)
    throw new UsageError(
      `"${request.contentType.slice(0, 40)}" is not a content type. Leave it out, or use one of: ${KINDS.join(", ")}.`,
    );
  if (content.length > MAX_INPUT_CHARS)
    throw new UsageError(`The content is over ${MAX_INPUT_CHARS / 2 ** 20} MB. Split it first.`);

  const defaults = optionsFor(cx, scope);
  const result = await planFor(cx, scope, content, {
    ...defaults,
    contentType,
    command,
    exitCode,
    bias: request.bias ?? defaults.bias,
    query: request.query ?? defaults.query,
    lossless: request.lossless || defaults.lossless || !canRetrieve(scope),
  });
  try {
    const [planned] = result.markers;
    if (!planned) return result;
    const label = command ?? "ctx_compress";
    const hash = await cx.archive.put(scope, { text: content, bytes, label, kind: result.kind });
    return { ...result, compressed: result.compressed.replaceAll(planned, hash), markers: [hash] };
  } catch (error) {
    cx.faults.report(error);
    return {
      ...unchanged(content, result.kind),
      warning: `Nothing was cut, as the original could not be stored: ${messageOf(error)}`,
    };
  }
}
