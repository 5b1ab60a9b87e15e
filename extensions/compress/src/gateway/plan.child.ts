import { messageOf, serve } from "../../../../core/lib/index.ts";
import { plan } from "../engine/compress.ts";
import { embeddingScorer } from "../engine/embedding-scorer.ts";
import type { Order, Planned } from "./planner.ts";

serve(async ({ content, options, endpoint }: Order): Promise<Planned> => {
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
  return { result, fault };
});
