import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { startWithChela } from "../scripts/rig/chela.ts";
import { Gateway, type GatewayOptions } from "../scripts/rig/gateway.ts";
import { Assistant } from "./days/play.ts";
import type { Errand } from "./days/script.ts";
import { type Benchmark, corpusDir, type Figure } from "./support/figures.ts";

const OPTIONS = {
  /** Each errand in a chat of its own, without heartbeats: where Chela has nothing to save. */
  short: { type: "boolean" },
  "no-stock": { type: "boolean" },
  errands: { type: "string" },
} as const;

/** The host's own advice for a low bill. */
const TUNED = {
  heartbeat: { isolatedSession: true, lightContext: true },
  contextPruning: { mode: "cache-ttl", ttl: "5m" },
};

const withChela = (options: GatewayOptions): Promise<Gateway> =>
  startWithChela({ ...options, setup: [["chela", "setup", "--yes"]] });

async function shortChats(errands: Errand[]): Promise<Figure[]> {
  const config = { cron: { enabled: false }, agents: { defaults: { heartbeat: { every: "0m" } } } };
  const chela = await Assistant.run(withChela, config, (assistant) => assistant.shortChats(errands));
  const stock = await Assistant.run(Gateway.start, config, (assistant) => assistant.shortChats(errands));
  return [
    { name: "short chats: bill", value: chela.bill / 1e6, peer: stock.bill / 1e6, unit: " M" },
    { name: "short chats: above stock", value: 100 * (chela.bill / stock.bill - 1), unit: "%", atMost: 2 },
    { name: "refusals, failed turns", value: chela.faults, peer: stock.faults, atMost: 0 },
  ];
}

const benchmark: Benchmark = async (args) => {
  const { values } = parseArgs({ args, options: OPTIONS });
  const lines = readFileSync(values.errands ?? join(corpusDir("errands"), "errands.jsonl"), "utf8")
    .trim()
    .split("\n");
  const errands: Errand[] = lines.map((line) => JSON.parse(line));
  if (values.short) return shortChats(errands);
  const play = (assistant: Assistant): Promise<void> => assistant.twoDays(errands);
  const chela = await Assistant.run(withChela, {}, play);
  console.error("Chela:", chela);
  if (values["no-stock"]) return [{ name: "bill", value: chela.bill / 1e6, unit: " M" }];
  const stock = await Assistant.run(Gateway.start, {}, play);
  console.error("stock:", stock);
  const tuned = await Assistant.run(Gateway.start, { agents: { defaults: TUNED } }, play);
  console.error("stock, tuned:", tuned);
  const saved = stock.bill - chela.bill;
  return [
    { name: "bill", value: chela.bill / 1e6, peer: stock.bill / 1e6, unit: " M" },
    { name: "of it, heartbeats", value: chela.heartbeatBill / 1e6, peer: stock.heartbeatBill / 1e6, unit: " M" },
    { name: "against stock", value: chela.bill / stock.bill, atMost: 0.13 },
    { name: "against stock, tuned", value: chela.bill / tuned.bill, atMost: 0.6 },
    { name: "reports with what they need in view", value: chela.intact, peer: stock.intact, unit: "%", atLeast: 100 },
    { name: "user's requests in view", value: chela.user, peer: stock.user, unit: "%", atLeast: 99 },
    { name: "late alerts, refusals, failed turns", value: chela.faults, peer: stock.faults, atMost: 0 },
    {
      name: "saving in the report, against the bills",
      value: (chela.reported ?? 0) / saved,
      atLeast: 0.85,
      atMost: 1.15,
    },
  ];
};

export default benchmark;
