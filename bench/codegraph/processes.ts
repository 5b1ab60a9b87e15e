import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";

const SAMPLE_MS = 25;

export interface Cost<Output> {
  output: Output;
  cpuSeconds: number;
  peakMegabytes: number;
}

function read(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

function treeOf(pid: string): string[] {
  let threads: string[] = [];
  try {
    threads = readdirSync(`/proc/${pid}/task`);
  } catch {
    return [];
  }
  return [
    pid,
    ...threads.flatMap((thread) =>
      read(`/proc/${pid}/task/${thread}/children`).split(" ").filter(Boolean).flatMap(treeOf),
    ),
  ];
}

/**
 * Samples a process and all its descendants, on Linux. Memory is their summed proportional set size, in which a
 * page that several share counts once.
 */
export function sample(child: Pick<ChildProcess, "pid">): () => Omit<Cost<never>, "output"> {
  let [ticks, peak] = [0, 0];
  const take = (): void => {
    const pids = treeOf(String(child.pid));
    peak = Math.max(
      peak,
      pids.reduce((sum, pid) => sum + Number(/^Pss:\s+(\d+)/m.exec(read(`/proc/${pid}/smaps_rollup`))?.[1] ?? 0), 0),
    );
    // Each process's own user and system time, and that of its children that have ended.
    const times = pids.flatMap((pid) => read(`/proc/${pid}/stat`).split(") ")[1]?.split(" ").slice(11, 15) ?? []);
    ticks = Math.max(
      ticks,
      times.reduce((sum, each) => sum + Number(each), 0),
    );
  };
  const timer = setInterval(take, SAMPLE_MS);
  return () => {
    take();
    clearInterval(timer);
    return { cpuSeconds: ticks / 100, peakMegabytes: peak / 1024 };
  };
}

/** Runs a program that prints JSON on its last line. */
export async function measure<Output>(
  node: string,
  args: string[],
  env: NodeJS.ProcessEnv = {},
): Promise<Cost<Output>> {
  const child = spawn(node, args, { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "inherit"] });
  const stop = sample(child);
  const [printed, [code]] = await Promise.all([text(child.stdout), once(child, "exit")]);
  const cost = stop();
  if (code !== 0) throw new Error(`${args.slice(0, 2).join(" ")} exited with ${code}`);
  return { ...cost, output: JSON.parse(printed.trim().split("\n").at(-1) ?? "") };
}
