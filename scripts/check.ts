// Everything that `npm test` runs. The two slow suites mostly wait on one gateway each, so they run side by side.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { packChela } from "./rig/chela.ts";

async function passes(script: string): Promise<boolean> {
  const child = spawn("pnpm", ["--silent", "run", script], { stdio: "inherit", shell: process.platform === "win32" });
  return (await once(child, "exit"))[0] === 0;
}

for (const script of ["lint", "typecheck", "test:coverage"]) if (!(await passes(script))) process.exit(1);
// Both would otherwise build into `dist` at once.
packChela();
const outcomes = await Promise.all(["test:gateway", "test:system"].map(passes));
process.exit(outcomes.every(Boolean) ? 0 : 1);
