import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createRuntime, type Runtime } from "../../core/runtime/index.ts";
import { bindTool } from "../../core/sdk.ts";
import { memory } from "../../extensions/memory/descriptor.ts";
import { graphMemory } from "../../extensions/memory/src/tool.ts";
import { createHost } from "../../hosts/openclaw/host.ts";
import { vocabulary } from "../../hosts/vocabulary.ts";
import { corpusDir } from "../support/figures.ts";

/** The first this many conversations are for tuning, and the rest are held out. */
export const TUNED = 3;

export interface Conversation {
  sessions: {
    session: number;
    date: string;
    turns: { id: string; speaker: string; text: string; caption?: string }[];
    observations: { speaker: string; text: string; evidence: string[] }[];
  }[];
  questions: { question: string; category: number; evidence: string[] }[];
}

export function conversations(): Conversation[] {
  const dir = corpusDir("memory");
  const files = readdirSync(dir).filter((file) => /^conv-.*\.json$/.test(file));
  return files.sort().map((file) => JSON.parse(readFileSync(join(dir, file), "utf8")));
}

/** The items to observe, and the turns that each one stands for. */
export function entriesOf({ sessions }: Conversation, mode: "turns" | "observations") {
  const entries = sessions.flatMap(({ session, date: at, turns, observations }) =>
    mode === "turns"
      ? turns.map(({ id, speaker, text, caption }) => ({
          item: { ref: id, session, at, entity: speaker, text: caption ? `${text} [image: ${caption}]` : text },
          covers: [id],
        }))
      : observations.map(({ speaker, text, evidence }, i) => ({
          item: { ref: `O${session}:${i}`, session, at, entity: speaker, text },
          covers: evidence,
        })),
  );
  return {
    items: entries.map(({ item }) => item),
    covers: new Map(entries.map(({ item, covers }) => [item.ref, covers])),
  };
}

export type Call = <Data>(action: string, params: unknown) => Promise<Data>;

/** Runs `work` on an empty memory, which it reaches as `chela call` does. */
export async function withMemory<T>(work: (call: Call, runtime: Runtime) => Promise<T>): Promise<T> {
  const dir = mkdtempSync(join(tmpdir(), "chela-bench-"));
  const runtime = createRuntime({
    vocabulary,
    extensions: [memory],
    host: createHost({ stateDir: dir }),
    dataDir: dir,
  });
  const call = async <Data>(action: string, params: unknown): Promise<Data> => {
    const { ok, text, details } = await bindTool(graphMemory, runtime).call(runtime.sessions.local(), {
      action,
      params,
    });
    if (!ok) throw new Error(text);
    return details.data as Data;
  };
  try {
    return await work(call, runtime);
  } finally {
    runtime.close();
    rmSync(dir, { recursive: true });
  }
}
