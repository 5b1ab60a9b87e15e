// Everything that `npm test` runs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { globSync } from "node:fs";
import { packChela } from "./rig/chela.ts";
import { redisProgram } from "./rig/redis.ts";

/** A gateway keeps about one core busy, and the smallest machine has two. */
const LANES = 2;

const failed: string[] = [];

async function run(args: string[]): Promise<void> {
  const child = spawn("pnpm", ["--silent", "run", ...args], { stdio: "inherit", shell: process.platform === "win32" });
  if ((await once(child, "exit"))[0] !== 0) failed.push(args.join(" "));
}

// The suites would otherwise install Redis, and build into `dist`, at once.
redisProgram();
packChela();
// The longest go first, so that the lanes end together.
const queue = [
  ...Array.from({ length: LANES }, (_, i) => ["test:gateway", `--shard=${i + 1}/${LANES}`]),
  ["test:coverage"],
  ...globSync("tests/system/*.test.ts").map((file) => ["test:system", file]),
  ["typecheck"],
  ["lint"],
].values();
const lane = async (): Promise<void> => {
  for (const args of queue) await run(args);
};
await Promise.all(Array.from({ length: LANES }, lane));
if (failed.length > 0) console.error(`Failed: ${failed.join(", ")}`);
process.exit(failed.length > 0 ? 1 : 0);
