import { parentPort } from "node:worker_threads";
import { messageOf } from "../../../../core/lib/index.ts";
import { plan } from "../engine/compress.ts";
import { embeddingScorer } from "../engine/embedding-scorer.ts";
import type { Order } from "./planner.ts";

parentPort?.on("message", async ({ content, options, endpoint }: Order) => {
  let fault: string | undefined;
  const note = (error: unknown): void => {
    fault = messageOf(error);
  };
  const result = await plan(content, {
    ...options,
    scorer: endpoint && embeddingScorer(endpoint, note),
    observer: {
      onEvent(event) {
        if (event.type === "fault") note(event.error);
      },
    },
  });
  parentPort?.postMessage({ result, fault });
});
