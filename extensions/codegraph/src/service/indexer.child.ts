import { setTimeout as sleep } from "node:timers/promises";
import { notify, serve } from "../../../../core/lib/index.ts";
import { type IndexOptions, ProjectIndex } from "../indexer/project-index.ts";
import { optimiseLate } from "../node-flags.ts";
import type { Answer } from "../query/graph.ts";
import { query } from "../query/queries.ts";
import { deleteIndex, isCorruption } from "../store/schema.ts";
import type { Question, Touch } from "./client.ts";

const options: IndexOptions = JSON.parse(process.argv[2] ?? "{}");
let index: ProjectIndex | undefined;

async function answer(question: Question, mayRebuild = true): Promise<Answer> {
  try {
    index ??= new ProjectIndex({ ...options, onProgress: notify });
    // The watcher's events for an edit just before this query are still on their way.
    await sleep(1);
    return await query(index, question.name, question.args, question.patienceMs);
  } catch (error) {
    if (!mayRebuild || !isCorruption(error)) throw error;
    index?.close();
    index = undefined;
    deleteIndex(options.databasePath);
    return answer(question, false);
  }
}

async function touch({ touched }: Touch): Promise<void> {
  index?.touch(touched);
  if (touched) await index?.sync();
}

optimiseLate();
process.on("exit", () => index?.close());
serve((message: Question | Touch) => ("name" in message ? answer(message) : touch(message)), { inTurn: false });
