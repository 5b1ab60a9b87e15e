import { blake3 } from "../../../../core/lib/index.ts";
import type { Shelves } from "../storage/store.ts";
import { EXPIRY, ownedBy, type Table, type Transaction } from "../storage/transaction.ts";
import { getTasks, type Task } from "./records.ts";

/** A finished result, or the task that is working on it and the identical ones that wait for that. */
export type CacheEntry = { rootKey: string } & (
  | { result: string; expiresAt: number }
  | { leader: string; followers: string[] }
);

export const cache: Table<CacheEntry> = {
  name: "cache",
  shelves: (entry): Shelves => ("result" in entry ? { [ownedBy(entry.rootKey)]: 0, [EXPIRY]: entry.expiresAt } : {}),
};

export async function cacheKeyOf(tx: Transaction, task: Task): Promise<string> {
  const inputs = (await getTasks(tx, task.dependsOn)).map(({ result }) => result);
  // With the depth in the key, no task can follow an ancestor that is waiting for it.
  const { person, tools, chain } = task.caller;
  const options = [
    task.fallbackAgent,
    task.request?.payload,
    person,
    tools,
    chain.path.length,
    ...(task.check ? [task.check] : []),
  ];
  return blake3(JSON.stringify([task.prompt, task.firstAgentId, options, inputs])).slice(0, 32);
}
