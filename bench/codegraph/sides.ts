import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { childProgram, packageRoot } from "../../core/paths.ts";
import { IndexClient, type IndexOptions } from "../../extensions/codegraph/library.ts";
import { unpackChela } from "../../scripts/rig/chela.ts";
import { measure, sample } from "./processes.ts";
import type { Site, Truth } from "./score.ts";

export const CACHE = join(packageRoot(), ".cache", "codegraph");
const PEER = "@colbymchenry/codegraph";

export interface Tasks {
  targets: Truth["target"][];
  queries: string[];
  /** The file that gets a function appended, and that function, with NAME for its name. */
  edited: string;
  addition: string;
}

export interface Answers {
  callers: Site[][];
  explored: { files: string[]; chars: number }[];
  resyncMs: number[];
}

export interface Side extends Answers {
  cpuSeconds: number;
  peakMegabytes: number;
  databaseBytes: number;
}

const sizeOf = (path: string): number =>
  ["", "-wal"].reduce((sum, suffix) => sum + (statSync(path + suffix, { throwIfNoEntry: false })?.size ?? 0), 0);

/** The indexer of the packed release, as a gateway runs it. */
export function packedClient(options: IndexOptions): IndexClient {
  return new IndexClient(childProgram(unpackChela(), "extensions/codegraph/src/service/indexer.child.ts"), options);
}

export async function coldIndex(client: IndexClient): Promise<Omit<Side, keyof Answers>> {
  const ready = client.ask("outline", { file: "" });
  const stop = sample(client);
  await ready;
  return { ...stop(), databaseBytes: sizeOf(client.options.databasePath) };
}

export async function runChela(
  root: string,
  scratch: string,
  { targets, queries, edited, addition }: Tasks,
): Promise<Side> {
  const client = packedClient({ root, databasePath: join(scratch, `${crypto.randomUUID()}.db`), watch: true });
  const side: Side = { ...(await coldIndex(client)), callers: [], explored: [], resyncMs: [] };
  for (const { name, file, line } of targets)
    side.callers.push(
      (await client.ask("callers", { symbol: name, file, line, limit: 10_000 })).details.callers as Site[],
    );
  for (const query of queries) {
    const { text, files } = await client.ask("explore", { query, maxChars: 24_000 });
    side.explored.push({ files, chars: text.length });
  }
  const original = readFileSync(join(root, edited));
  for (let i = 0; i < 5; i++) {
    appendFileSync(join(root, edited), addition.replace("NAME", `added${i}`));
    const started = performance.now();
    client.touch([edited]);
    if ((await client.ask("search", { query: `added${i}`, limit: 1 })).files[0] !== edited)
      throw new Error("the edit was not indexed");
    side.resyncMs.push(performance.now() - started);
  }
  client.stop();
  writeFileSync(join(root, edited), original);
  return side;
}

export async function runPeer(root: string, scratch: string, tasks: Tasks): Promise<Side> {
  const install = join(CACHE, "peer", "node_modules", `${PEER}-${process.platform}-${process.arch}`);
  if (!existsSync(install))
    execFileSync("npm", ["install", "--silent", "--prefix", join(CACHE, "peer"), `${PEER}@1.6.1`]);
  const env = {
    PEER_DIST: join(install, "lib", "dist"),
    HOME: scratch,
    DO_NOT_TRACK: "1",
    CODEGRAPH_TELEMETRY: "0",
    CODEGRAPH_NO_UPDATE_CHECK: "1",
    CODEGRAPH_NO_DAEMON: "1",
  };
  // Its launcher passes this flag too.
  const run = <Output>(...args: string[]) =>
    measure<Output>(
      join(install, "node"),
      ["--liftoff-only", "--no-warnings", join(import.meta.dirname, "peer-run.cjs"), ...args],
      env,
    );
  writeFileSync(join(scratch, "tasks.json"), JSON.stringify(tasks));
  const { cpuSeconds, peakMegabytes } = await run("index", root);
  const databaseBytes = sizeOf(join(root, ".codegraph", "codegraph.db"));
  const { output } = await run<Answers>("answer", root, join(scratch, "tasks.json"));
  rmSync(join(root, ".codegraph"), { recursive: true });
  return { ...output, cpuSeconds, peakMegabytes, databaseBytes };
}
