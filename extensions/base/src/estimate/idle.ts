// What recorded heartbeats cost, by their own usage, and how much of that was for nothing.
import { asNumber, asRecord } from "../../../../core/lib/index.ts";
import type { Heartbeats, HostMessage } from "../../../../core/sdk.ts";

export interface IdleEstimate {
  heartbeats: number;
  /** Those that did nothing and said nothing, straight after a quiet one. */
  skippable: number;
  tokens: number;
  tokensSaved: number;
  usdSaved: number;
}

function billOf({ usage }: HostMessage): { prompt: number; usd: number } {
  const count = (name: string): number => asNumber(asRecord(usage)[name]) ?? 0;
  return {
    prompt: count("input") + count("cacheRead") + count("cacheWrite"),
    usd: asNumber(asRecord(asRecord(usage).cost).total) ?? 0,
  };
}

export function addIdle(total: IdleEstimate, messages: readonly HostMessage[], host: Heartbeats): void {
  const turns: HostMessage[][] = [];
  for (const message of messages) {
    if (message.role === "user") turns.push([message]);
    else turns.at(-1)?.push(message);
  }
  // The system prompt and the tools, which a heartbeat needs in any case.
  const floor = messages.reduce((least, message) => Math.min(least, billOf(message).prompt || least), Infinity);
  let wasQuiet = false;
  for (const turn of turns) {
    const isPoll = host.isPoll(turn[0] as HostMessage);
    const isQuiet = isPoll && !turn.some(host.alertIn);
    const isSkipped = isQuiet && wasQuiet && !turn.some(({ role }) => role === "toolResult");
    const bills = turn.map(billOf).filter(({ prompt }) => prompt > 0);
    wasQuiet = isQuiet;
    if (!isPoll || !bills[0]) continue;
    total.heartbeats++;
    total.skippable += Number(isSkipped);
    for (const { prompt, usd } of bills) {
      const saved = isSkipped ? prompt : Math.min(prompt, bills[0].prompt - floor);
      total.tokens += prompt;
      total.tokensSaved += saved;
      total.usdSaved += (usd * saved) / prompt;
    }
  }
}
