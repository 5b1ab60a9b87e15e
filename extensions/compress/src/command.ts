import { createReadStream } from "node:fs";
import type { Command } from "commander";
import { decodeBytes, lazy, messageOf, readLimited, UsageError, whyGarbled } from "../../../core/lib/index.ts";
import type { Cx } from "../../../core/sdk.ts";
import { numberOption, print } from "../../../core/terminal.ts";
import { KINDS } from "./engine/types.ts";
import type { Request } from "./on-demand.ts";
import { BIAS_RANGE } from "./settings.ts";

const onDemand = lazy(() => import("./on-demand.ts"));
const MAX_BYTES = 64 * 2 ** 20;

async function readInput(file: string): Promise<Buffer> {
  if (file === "-" && process.stdin.isTTY) throw new UsageError("name a file, or pipe some output in");
  try {
    const bytes = await readLimited(file === "-" ? process.stdin : createReadStream(file), MAX_BYTES);
    if (!bytes) throw new Error(`it is over ${MAX_BYTES / 2 ** 20} MB, so split it first`);
    return bytes;
  } catch (cause) {
    throw new Error(`cannot read ${file === "-" ? "the input" : file}: ${messageOf(cause)}`, { cause });
  }
}

export function addCompressCommand(program: Command, cx: Cx<"archive" | "rootDir" | "sessions">): void {
  program
    .command("compress")
    .description("Shorten a file or piped output as an agent would see it, and archive the original")
    .argument("[file]", "the file to read; - is standard input", "-")
    .option("--type <kind>", `skip detection: ${KINDS.join(", ")}`)
    .option("--query <text>", "what you want to learn from it")
    .option(
      "--bias <number>",
      "above 1 keeps more",
      numberOption("--bias", { min: BIAS_RANGE.minimum, max: BIAS_RANGE.maximum }),
    )
    .option("--command <line>", "the command that printed it")
    .option("--exit-code <number>", "how that command ended", numberOption("--exit-code", { integer: true }))
    .option("--lossless", "drop nothing: only strip colour and layout")
    .action(
      async (file: string, { type, ...flags }: Omit<Request, "content"> & { type?: string }, command: Command) => {
        const bytes = await readInput(file);
        const content = decodeBytes(bytes);
        const problem = whyGarbled(bytes, content);
        const isJson = command.optsWithGlobals().json;
        if (problem) {
          if (isJson) throw new Error(`the input cannot be printed as JSON: ${problem}`);
          console.error(`The input passes unchanged: ${problem}.`);
          process.stdout.write(bytes);
          return;
        }
        const { compressOnDemand } = await onDemand();
        const result = await compressOnDemand(cx, cx.sessions.local(), {
          ...flags,
          content,
          bytes,
          contentType: type,
        });
        if (isJson || result.savings > 0) print(command, result, result.compressed);
        else process.stdout.write(bytes);
        if (process.stderr.isTTY && !isJson)
          console.error(`${result.kind}: ${Math.floor(result.savings * 100)}% fewer tokens`);
      },
    );
}
