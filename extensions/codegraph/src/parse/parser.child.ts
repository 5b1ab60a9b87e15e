import { messageOf } from "../../../../core/lib/index.ts";
import { startParser } from "./grammars.ts";
import { type Job, readFile } from "./read-file.ts";

/** WebAssembly memory never shrinks, so a process that one big file has blown up makes way for a fresh one. */
const MAX_RSS_BYTES = 400 * 2 ** 20;

let queue = startParser(!process.execArgv.includes("--liftoff-only"));
let started = false;
let spent = false;

process.on("disconnect", () => process.exit(0));
process.on("message", (job: Job) => {
  queue = queue.then(async () => {
    if (spent) return;
    // Its time starts now: starting up on a busy machine is not the file's fault.
    if (!started) started = await new Promise((sent) => process.send?.({}, () => sent(true)));
    const outcome = await readFile(job).catch((error) => ({ state: "failed" as const, reason: messageOf(error) }));
    // After a throw, the parser's memory cannot be trusted.
    spent = outcome.state === "failed" || process.memoryUsage.rss() > MAX_RSS_BYTES;
    await new Promise((sent) => process.send?.({ outcome, spent }, sent));
  });
});
