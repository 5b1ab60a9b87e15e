import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot, programPath } from "../../core/lib/index.ts";
import { IndexClient, type IndexOptions } from "../../extensions/codegraph/library.ts";
import { unpackChela } from "../../scripts/rig/chela.ts";
import { measure, sample } from "./processes.ts";
import type { Site, Truth } from "./score.ts";

export const CACHE = join(packageRoot(), ".cache", "codegraph");
const PEER = "@colbymchenry/codegraph";
const INSTALL = join(CACHE, "peer", "node_modules", `${PEER}-${process.platform}-${process.arch}`);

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

export interface ColdIndex {
  cpuSeconds: number;
  peakMegabytes: number;
  databaseBytes: number;
}

export interface Side {
  /** Indexes from nothing. */
  index(): Promise<ColdIndex>;
  /** Answers from the last index. */
  answer(tasks: Tasks): Promise<Answers>;
}

const sizeOf = (path: string): number =>
  ["", "-wal"].reduce((sum, suffix) => sum + (statSync(path + suffix, { throwIfNoEntry: false })?.size ?? 0), 0);

/** The indexer of the packed release, as a gateway runs it. */
export function packedClient(options: IndexOptions): IndexClient {
  return new IndexClient(programPath(unpackChela(), "extensions/codegraph/src/service/indexer.child.ts"), options);
}

export async function coldIndex(client: IndexClient): Promise<ColdIndex> {
  const ready = client.build();
  const stop = sample(client);
  await ready;
  return { ...stop(), databaseBytes: sizeOf(client.options.databasePath) };
}

export function chelaOn(root: string, scratch: string): Side {
  let client: IndexClient;
  return {
    index() {
      client?.stop();
      client = packedClient({ root, databasePath: join(scratch, `${crypto.randomUUID()}.db`), watch: true });
      return coldIndex(client);
    },
    answer: (tasks) => askChela(client, tasks),
  };
}

async function askChela(client: IndexClient, { targets, queries, edited, addition }: Tasks): Promise<Answers> {
  const { root } = client.options;
  const side: Answers = { callers: [], explored: [], resyncMs: [] };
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

/** Installs the peer, and returns the Node that it ships: an official build. */
export function peerNode(): string {
  if (!existsSync(INSTALL))
    execFileSync("npm", ["install", "--silent", "--prefix", join(CACHE, "peer"), `${PEER}@1.6.1`]);
  return join(INSTALL, "node");
}

export function peerOn(root: string, scratch: string): Side {
  const env = {
    PEER_DIST: join(INSTALL, "lib", "dist"),
    HOME: scratch,
    DO_NOT_TRACK: "1",
    CODEGRAPH_TELEMETRY: "0",
    CODEGRAPH_NO_UPDATE_CHECK: "1",
    CODEGRAPH_NO_DAEMON: "1",
  };
  // Its launcher passes this flag too.
  const run = <Output>(...args: string[]) =>
    measure<Output>(
      peerNode(),
      ["--liftoff-only", "--no-warnings", join(import.meta.dirname, "peer-run.cjs"), ...args],
      env,
    );
  return {
    async index() {
      rmSync(join(root, ".codegraph"), { recursive: true, force: true });
      return { ...(await run("index", root)), databaseBytes: sizeOf(join(root, ".codegraph", "codegraph.db")) };
    },
    async answer(tasks) {
      writeFileSync(join(scratch, "tasks.json"), JSON.stringify(tasks));
      return (await run<Answers>("answer", root, join(scratch, "tasks.json"))).output;
    },
  };
}
