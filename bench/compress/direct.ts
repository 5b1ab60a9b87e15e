import { tmpdir } from "node:os";
import { createTokenjuiceOpenClawEmbeddedExtension } from "tokenjuice/openclaw";
import { compress } from "../../extensions/compress/library.ts";
import type { Case } from "./corpus.ts";

const ROUNDS = 5;

export type Compressor = (each: Case) => Promise<string>;

export const chela: Compressor = async ({ text, command, exitCode, query }) =>
  (await compress(text, { command, exitCode, query, store() {} })).compressed;

/** tokenjuice's own OpenClaw adapter, with its defaults. */
export function tokenjuice(): Compressor {
  type Handler = (event: unknown, context: unknown) => Promise<{ content: { text: string }[] } | undefined>;
  let handler: Handler | undefined;
  const on = (_name: string, given: Handler): void => {
    handler = given;
  };
  createTokenjuiceOpenClawEmbeddedExtension()({ on } as never);
  return async ({ text, command, exitCode }) => {
    const details = { status: "completed", exitCode, aggregated: text };
    const event = { toolName: "exec", input: { command }, content: [{ type: "text", text }], details };
    return (await handler?.(event, { cwd: tmpdir() }))?.content[0]?.text ?? text;
  };
}

/** Each case's output and its best time of a few rounds, which other work on the machine disturbs least. */
export async function runDirect(
  cases: readonly Case[],
  compressor: Compressor,
  rounds = ROUNDS,
): Promise<{ outputs: string[]; ms: number[] }> {
  const outputs: string[] = [];
  const ms = cases.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    for (const [at, each] of cases.entries()) {
      const start = performance.now();
      outputs[at] = await compressor(each);
      ms[at] = Math.min(ms[at] as number, performance.now() - start);
    }
  }
  return { outputs, ms };
}
