// What undo adds to a call in a tree of 20,000 files: the time of its stages, without the call itself.
import { globSync, mkdirSync, mkdtempSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { decide, processResult, runStages } from "../core/runtime/index.ts";
import { undo } from "../extensions/undo/descriptor.ts";
import { diskProcess } from "../extensions/undo/src/disk/client.ts";
import { openStandalone } from "../hosts/cli/standalone.ts";
import { type Figure, percentile } from "./support/figures.ts";

const FILES = 20_000;
const CALLS = 60;

export default async function bench(): Promise<Figure[]> {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "chela-undo-")));
  const project = join(dir, "project");
  const pathOf = (i: number): string => join(project, `part${i % 40}`, `unit${i % 1000}`, `file${i}.ts`);
  const textOf = (i: number): string =>
    Array.from({ length: 60 }, (_, line) => `export const v${i}_${line} = ${i * line};\n`).join("");
  for (let i = 0; i < FILES; i++) {
    if (i < 1000) mkdirSync(join(pathOf(i), ".."), { recursive: true });
    writeFileSync(pathOf(i), textOf(i));
  }
  const runtime = openStandalone({ extensions: [undo], stateDir: dir, dataDir: join(dir, "data") });
  const stored = (): number =>
    globSync("data/undo/objects/*/*", { cwd: dir }).reduce((sum, path) => sum + statSync(join(dir, path)).size, 0);

  async function timed(command: string, effect: () => void = () => {}, workspace = project): Promise<number> {
    const facts = { runId: crypto.randomUUID(), isOwner: true, workspace, cwd: workspace, project: workspace };
    const scope = runtime.sessions.beginTurn("agent:main:main", facts);
    const { tools } = runtime.host;
    const call = {
      ...tools.describeAsked(tools.shell, { command }),
      id: crypto.randomUUID(),
      scope,
      via: "direct" as const,
      startedAt: 0,
    };
    const start = performance.now();
    await decide(runtime, call);
    const before = performance.now() - start;
    effect();
    const end = performance.now();
    await runStages(runtime, (stages) => stages.called?.(call, { durationMs: 0 }));
    await processResult(runtime, { call, nested: [], isError: false, details: {}, originals: [""], texts: [""] });
    return before + performance.now() - end;
  }

  try {
    await timed("ls");
    const delay = monitorEventLoopDelay({ resolution: 5 });
    delay.enable();
    const first = await timed("make");
    delay.disable();
    await timed("make");
    const baseline = stored();
    const [reading, changing]: [number[], number[]] = [[], []];
    for (let i = 0; i < CALLS; i++) {
      reading.push(await timed("grep -rn export . | head"));
      changing.push(await timed("make", () => writeFileSync(pathOf(i * 97), `${textOf(i * 97)}// edited\n`)));
    }
    return [
      { name: "a read-only call, median", value: percentile(reading, 0.5), unit: " ms", atMost: 1 },
      { name: "a changing call, median", value: percentile(changing, 0.5), unit: " ms", atMost: 30 },
      { name: "a changing call, p95", value: percentile(changing, 0.95), unit: " ms" },
      { name: "the first snapshot", value: first / 1000, unit: " s" },
      { name: "longest pause of the gateway's thread during it", value: delay.max / 1e6, unit: " ms", atMost: 50 },
      { name: "stored by it", value: baseline / 2 ** 20, unit: " MB" },
      { name: "stored by each later change", value: (stored() - baseline) / CALLS / 1024, unit: " KB" },
      {
        name: "a home folder is refused in",
        value: await timed("make", undefined, homedir()),
        unit: " ms",
        atMost: 100,
      },
    ];
  } finally {
    runtime.state(diskProcess).child?.stop();
    runtime.close();
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  }
}
