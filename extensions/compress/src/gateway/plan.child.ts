import { parentPort } from "node:worker_threads";
import { messageOf } from "../../../../core/errors.ts";
import { plan } from "../engine/compress.ts";
import type { PlainOptions } from "../engine/types.ts";

parentPort?.on("message", async ({ content, options }: { content: string; options: PlainOptions }) => {
  let fault: string | undefined;
  const result = await plan(content, {
    ...options,
    observer: {
      onEvent(event) {
        if (event.type === "fault") fault = messageOf(event.error);
      },
    },
  });
  parentPort?.postMessage({ result, fault });
});
