import { readdirSync, readFileSync } from "node:fs";
import { packChela } from "../../scripts/rig/chela.ts";
import { Gateway, type GatewayOptions, merge } from "../../scripts/rig/gateway.ts";
import { type Figure, percentile } from "../support/figures.ts";

const ROUNDS = 3;
const WINDOWS = { "200k": 200_000, "32k": 32_000, "16k": 16_000 };

/** CPU seconds of a process group, with the children that have ended. Linux only. */
function cpuSeconds({ process: leader }: Gateway): number {
  let ticks = 0;
  for (const pid of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    try {
      const fields = (readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1) ?? "").split(" ").map(Number);
      if (fields[2] === leader?.pid) ticks += fields.slice(11, 15).reduce((sum, each) => sum + each);
    } catch {
      // It ended meanwhile.
    }
  }
  return ticks / 100;
}

async function firstRequestTokens(gateway: Gateway, model: string): Promise<number> {
  const key = `agent:main:first-${model}`;
  await gateway.chat.call("sessions.patch", { key, model: `rig/${model}` });
  return (await gateway.play(key, "Hello.")).requests[0]?.tokens ?? Number.NaN;
}

/** Leaves the gateway halted, with its caches warm. */
async function prepare(options: GatewayOptions): Promise<{ gateway: Gateway; tokens: number[]; starts: number[] }> {
  const models = Object.entries(WINDOWS).map(([id, contextWindow]) => [id, { contextWindow, maxTokens: 2000 }]);
  const gateway = await Gateway.start(merge(options, { models: Object.fromEntries(models) }));
  const tokens: number[] = [];
  for (const model of Object.keys(WINDOWS)) tokens.push(await firstRequestTokens(gateway, model));
  await gateway.halt();
  return { gateway, tokens, starts: [] };
}

/** What an installed release adds to a start and its first turn, in which the host loads it again, and to a request. */
export async function startFigures(): Promise<Figure[]> {
  const stock = await prepare({});
  const chela = await prepare({ install: [packChela()], setup: [["chela", "setup", "--yes"]] });
  for (let round = 0; round < ROUNDS; round++) {
    for (const { gateway, starts } of [stock, chela]) {
      await gateway.run();
      await gateway.play(`agent:main:round-${round}`, "Hello.");
      starts.push(cpuSeconds(gateway));
      await gateway.halt();
    }
  }
  for (const { gateway } of [stock, chela]) await gateway.stop();
  const [value, peer] = [percentile(chela.starts, 0.5), percentile(stock.starts, 0.5)];
  return [
    ...Object.entries(WINDOWS).map(([name, window], i) => ({
      name: `${name}: constant tokens added`,
      value: (chela.tokens[i] as number) - (stock.tokens[i] as number),
      atMost: window > 32_000 ? 1200 : 600,
    })),
    { name: "start and first turn, CPU", value, peer, unit: " s" },
    { name: "start against stock", value: value / peer, unit: "×", atMost: 1.3 },
  ];
}
