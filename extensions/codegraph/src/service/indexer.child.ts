import { setTimeout as sleep } from "node:timers/promises";
import { lazy, notify, serve } from "../../../../core/lib/index.ts";
import { type IndexOptions, ProjectIndex } from "../indexer/project-index.ts";
import { optimiseLate } from "../node-flags.ts";
import type { Answer } from "../query/graph.ts";
import { deleteIndex, isCorruption } from "../store/schema.ts";
import type { Question, Touch } from "./client.ts";

const options: IndexOptions = JSON.parse(process.argv[2] ?? "{}");
/** Many a project is indexed and never asked about. */
const queries = lazy(() => import("../query/queries.ts"));
let index: ProjectIndex | undefined;

async function answer(question: Question, mayRebuild = true): Promise<Answer | undefined> {
  try {
    index ??= new ProjectIndex({ ...options, onProgress: notify });
    if (question.name === "build") return await index.sync<undefined>();
    const { query } = await queries();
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
