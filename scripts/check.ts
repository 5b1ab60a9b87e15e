// Everything that `npm test` runs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { globSync, statSync } from "node:fs";
import { packChela } from "./rig/chela.ts";

/** A gateway keeps about one core busy, and the smallest machine has two. */
const LANES = 2;

async function passes(args: string[]): Promise<boolean> {
  const child = spawn("pnpm", ["--silent", "run", ...args], { stdio: "inherit", shell: process.platform === "win32" });
  return (await once(child, "exit"))[0] === 0;
}

for (const script of ["lint", "typecheck", "test:coverage"]) if (!(await passes([script]))) process.exit(1);
// The suites would otherwise build into `dist` at once.
packChela();
// Longer files take longer, and go first so that the lanes end together.
const files = globSync("tests/system/*.test.ts").sort((a, b) => statSync(b).size - statSync(a).size);
const queue = [["test:gateway"], ...files.map((file) => ["test:system", file])].values();
const failed: string[] = [];
const lane = async (): Promise<void> => {
  for (const args of queue) if (!(await passes(args))) failed.push(args.join(" "));
};
await Promise.all(Array.from({ length: LANES }, lane));
if (failed.length > 0) console.error(`Failed: ${failed.join(", ")}`);
process.exit(failed.length > 0 ? 1 : 0);
