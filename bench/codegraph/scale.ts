import { cpSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { packageRoot } from "../../core/lib/index.ts";
import { scan } from "../../extensions/codegraph/src/indexer/scan.ts";
import type { Figure } from "../support/figures.ts";
import { coldIndex, packedClient } from "./sides.ts";

const FILES = 20_000;

/** Indexes 20,000 files of the host and its dependencies, and every tenth of them; then kills an index half-way. */
export async function scaleFigures(scratch: string): Promise<Figure[]> {
  const store = dirname(dirname(dirname(realpathSync(join(packageRoot(), "node_modules", "openclaw")))));
  const stats = scan(store, { maxFiles: Infinity, includeVendored: true, exclude: [] }).files;
  const all = [...stats.keys()];
  const paths = Array.from(
    { length: Math.min(FILES, all.length) },
    (_, i) => all[Math.floor(i * Math.max(1, all.length / FILES))] as string,
  );
  const clientOn = (name: string, database = name) =>
    packedClient({ root: join(scratch, name), databasePath: join(scratch, `${database}.db`), includeVendored: true });
  const figures: Figure[] = [];
  for (const [name, every] of [
    ["tenth", 10],
    ["whole", 1],
  ] as const) {
    const chosen = paths.filter((_, i) => i % every === 0);
    for (const path of chosen) cpSync(join(store, path), join(scratch, name, path));
    const client = clientOn(name);
    const started = performance.now();
    const { cpuSeconds, peakMegabytes, databaseBytes } = await coldIndex(client);
    const wallSeconds = (performance.now() - started) / 1000;
    const notIndexed = (await client.ask("status", undefined)).details.notIndexed as { file: string; state: string }[];
    client.stop();
    const left = new Set(notIndexed.map(({ file }) => file));
    const bytes = chosen.reduce((sum, path) => sum + (left.has(path) ? 0 : (stats.get(path)?.size ?? 0)), 0);
    const failed = notIndexed.filter(({ state }) => state === "failed");
    for (const each of failed) console.error(each);
    figures.push(
      { name: `${chosen.length} files: source read`, value: bytes / 2 ** 20, unit: " MB" },
      { name: `${chosen.length} files: failed`, value: failed.length, atMost: 0 },
      { name: `${chosen.length} files: wall time`, value: wallSeconds, unit: " s" },
      { name: `${chosen.length} files: CPU`, value: cpuSeconds, unit: " s" },
      { name: `${chosen.length} files: peak memory`, value: peakMegabytes, unit: " MB" },
      { name: `${chosen.length} files: database`, value: databaseBytes / 2 ** 20, unit: " MB" },
    );
  }

  const [killed, unbroken] = [clientOn("tenth", "killed"), clientOn("tenth")];
  killed.onProgress = ({ phase, done, total }) =>
    phase === "parsing" && done > total / 2 && process.kill(killed.pid as number, "SIGKILL");
  await killed.ask("status", undefined).catch(() => {});
  let parsedAgain = 0;
  killed.onProgress = ({ phase, total }) => {
    if (phase === "parsing") parsedAgain = total;
  };
  const [resumed, whole] = await Promise.all(
    [killed, unbroken].map(
      async (client) => (await client.ask("status", undefined).finally(() => client.stop())).details,
    ),
  );
  return [
    ...figures,
    { name: "killed half-way: share parsed after the restart", value: parsedAgain / (paths.length / 10), atMost: 0.6 },
    {
      name: "killed half-way: edges that differ in number",
      value: Math.abs(Number(resumed?.edges) - Number(whole?.edges)),
      atMost: 0,
    },
  ];
}
