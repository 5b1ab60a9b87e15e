import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../../../core/lib/index.ts";
import { type IndexOptions, ProjectIndex } from "../indexer/project-index.ts";
import { query } from "../query/queries.ts";
import { deleteIndex, isCorruption } from "../store/schema.ts";
import type { FromIndexer, ToIndexer } from "./messages.ts";

const options: IndexOptions = JSON.parse(process.argv[2] ?? "{}");
const send = (message: FromIndexer): unknown => process.connected && process.send?.(message);
const open = (): ProjectIndex => new ProjectIndex({ ...options, onProgress: (progress) => send({ progress }) });
let index: ProjectIndex | undefined;

async function answer(message: Extract<ToIndexer, { id: number }>, mayRebuild = true): Promise<FromIndexer> {
  const { id, name, args } = message;
  try {
    index ??= open();
    // The watcher's events for an edit just before this query are still on their way.
    await sleep(1);
    return { id, answer: await query(index, name, args) };
  } catch (error) {
    if (!mayRebuild || !isCorruption(error)) return { id, error: messageOf(error) };
    index?.close();
    index = undefined;
    deleteIndex(options.databasePath);
    return answer(message, false);
  }
}

process.on("message", async (message: ToIndexer) => {
  if ("id" in message) return send(await answer(message));
  try {
    index?.touch(message.touched);
    if (message.touched) await index?.sync();
  } catch {
    // It comes up again, with its message, at the next query.
  }
});
process.on("disconnect", () => {
  index?.close();
  process.exit(0);
});
