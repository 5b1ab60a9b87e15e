import type { Command } from "commander";
import type { Cx } from "../../../../core/sdk.ts";
import { print } from "../../../../core/terminal.ts";
import { findOriginal } from "./retrieve.ts";

export function addRetrieveCommand(program: Command, cx: Cx<"archive" | "sessions">): void {
  program
    .command("retrieve")
    .description("Print an archived original, whole and byte for byte. Secrets in it are not redacted")
    .argument("<hash>", "the hash from a <<ccr:HASH …>> marker")
    .action(async (hash: string, _options: unknown, command: Command) => {
      const { text, bytes, holder } = await findOriginal(cx, cx.sessions.local(), hash);
      if (command.optsWithGlobals().json) print(command, { hash: holder.hash, label: holder.label, content: text }, "");
      // The host ends its process after a command, so the pipe must have taken everything by then.
      else await new Promise((written) => process.stdout.write(bytes, written));
    });
}
