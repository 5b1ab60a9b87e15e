import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { blake3, packageRoot } from "../../core/lib/index.ts";
import { Gateway } from "../../scripts/rig/gateway.ts";
import { replay } from "./replay.ts";
import { describeScore, type Score } from "./score.ts";
import type { Transcript } from "./transcript.ts";

/** The stock host's scores. They are kept under `.cache/`, by host version, window and transcript, unless `fresh`. */
export async function stockScores(
  transcripts: readonly Transcript[],
  window: number,
  { fresh, thinking, dump }: { fresh?: boolean; thinking?: boolean; dump?: string } = {},
): Promise<Score[]> {
  const root = packageRoot();
  const { version } = JSON.parse(readFileSync(join(root, "node_modules", "openclaw", "package.json"), "utf8"));
  const dir = join(root, ".cache", "replay-stock", `${version}-${window}${thinking ? "-thinking" : ""}`);
  const files = new Map(
    transcripts.map((each) => [each.name, join(dir, `${each.name}-${blake3(JSON.stringify(each)).slice(0, 8)}.json`)]),
  );
  const fileOf = (name: string): string => files.get(name) as string;
  const missing = transcripts.filter(({ name }) => fresh || !existsSync(fileOf(name)));
  mkdirSync(dir, { recursive: true });
  if (missing.length > 0) {
    await replay(missing, {
      window,
      thinking,
      dumpDir: dump && join(dump, "stock"),
      start: Gateway.start,
      onScore(name, score) {
        writeFileSync(fileOf(name), JSON.stringify(score));
        console.error(describeScore(`stock ${window} ${name}`, score));
      },
    });
  }
  return transcripts.map(({ name }) => JSON.parse(readFileSync(fileOf(name), "utf8")));
}
