import { messageOf, serve } from "../../../../core/lib/index.ts";
import { startParser } from "./grammars.ts";
import type { Reply } from "./pool.ts";
import { type Job, readFile } from "./read-file.ts";
import { type Broken, type Change, newError } from "./syntax-errors.ts";

/** WebAssembly memory never shrinks, so a process that one big file has blown up makes way for a fresh one. */
const MAX_RSS_BYTES = 400 * 2 ** 20;

// A file's time starts after this: starting up on a busy machine is not its fault.
await startParser(!process.execArgv.includes("--liftoff-only"));
serve(async (job: Job | Change): Promise<Reply | Broken | undefined> => {
  if ("after" in job) return newError(job);
  const outcome = await readFile(job).catch((error) => ({ state: "failed" as const, reason: messageOf(error) }));
  // After a throw, the parser's memory cannot be trusted.
  return { outcome, spent: outcome.state === "failed" || process.memoryUsage.rss() > MAX_RSS_BYTES };
});
