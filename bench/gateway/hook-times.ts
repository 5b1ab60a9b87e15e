import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { unpackChela } from "../../scripts/rig/chela.ts";
import type { Gateway } from "../../scripts/rig/gateway.ts";
import { type Figure, percentile } from "../support/figures.ts";

/** Milliseconds by hook, from the end of one model call to the end of the next. */
export type CallTimes = Record<string, number>;

/** Makes every later `startWithChela` of this process time its hooks. */
export function timeHooks(): void {
  copyFileSync(new URL("./timed-entry.js", import.meta.url), join(unpackChela(), "index.js"));
}

export async function takeHookTimes({ chat }: Gateway): Promise<CallTimes[]> {
  return (await chat.call<{ calls: CallTimes[] }>("rig.hookTimes")).calls;
}

const totalOf = (call: CallTimes): number => Object.values(call).reduce((sum, ms) => sum + ms, 0);

/** Also prints each hook's share, which says where to look when a target is missed. */
export function hookFigures(calls: readonly CallTimes[]): Figure[] {
  const totals = calls.map(totalOf);
  // The host starts `agent_end` and goes on, so most of its time is the host's own.
  const awaited = calls.map(({ agent_end: _, ...call }) => totalOf(call));
  const ordinary = calls.filter((call) => !call.compact).map(({ agent_end: _, ...call }) => totalOf(call));
  const slowFrom = percentile(totals, 0.98);
  const slow = calls.filter((_, at) => (totals[at] as number) >= slowFrom);
  for (const name of new Set(calls.flatMap(Object.keys))) {
    const each = calls.map((call) => call[name] ?? 0);
    const [median, p99, worst] = [0.5, 0.99, 1].map((share) => percentile(each, share).toFixed(1));
    const share = (slow.reduce((sum, call) => sum + (call[name] ?? 0), 0) / slow.length).toFixed(1);
    console.error(`${name}: median ${median}, p99 ${p99}, worst ${worst}, mean in the slowest 2% of calls ${share} ms`);
  }
  return [
    { name: "time in hooks per model call, median", value: percentile(totals, 0.5), unit: " ms", atMost: 5 },
    { name: "time in hooks per model call, p99", value: percentile(totals, 0.99), unit: " ms", atMost: 25 },
    { name: "the same p99, in hooks that the host awaits", value: percentile(awaited, 0.99), unit: " ms" },
    { name: "calls after a compaction", value: 100 * (1 - ordinary.length / calls.length), unit: "%" },
    { name: "awaited p99 of the other calls", value: percentile(ordinary, 0.99), unit: " ms" },
  ];
}
