import { messageOf, serve } from "../../../../core/lib/index.ts";
import { optimiseLate } from "../node-flags.ts";
import { startParser } from "./grammars.ts";
import type { Reply } from "./pool.ts";
import { type Job, type Outcome, readFile } from "./read-file.ts";
import { type Change, newError } from "./syntax-errors.ts";

/** WebAssembly memory never shrinks, so a process that one big file has blown up makes way for a fresh one. */
const MAX_RSS_BYTES = 400 * 2 ** 20;

const CHECKED_EVERY_CHARS = 100_000;
let uncheckedChars = 0;

/** Asking for the memory in use costs as much as parsing a small file. */
function isDueCheck(outcome: Outcome): boolean {
  uncheckedChars += outcome.state === "parsed" ? outcome.words.length : CHECKED_EVERY_CHARS / 10;
  if (uncheckedChars < CHECKED_EVERY_CHARS) return false;
  uncheckedChars = 0;
  return true;
}

async function readAll(jobs: Job[]): Promise<Reply> {
  const outcomes: Outcome[] = [];
  for (const job of jobs) {
    const outcome = await readFile(job).catch((error) => ({ state: "failed" as const, reason: messageOf(error) }));
    outcomes.push(outcome);
    // After a throw, the parser's memory cannot be trusted.
    if (outcome.state === "failed" || (isDueCheck(outcome) && process.memoryUsage.rss() > MAX_RSS_BYTES))
      return { outcomes, spent: true };
  }
  return { outcomes };
}

optimiseLate();
// A file's time starts after this: starting up on a busy machine is not its fault.
await startParser(!process.execArgv.includes("--liftoff-only"));
serve((asked: Job[] | Change) => (Array.isArray(asked) ? readAll(asked) : newError(asked)));
