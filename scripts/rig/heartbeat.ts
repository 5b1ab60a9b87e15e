import { setTimeout as sleep } from "node:timers/promises";
import type { Gateway } from "./gateway.ts";
import type { ModelRequest } from "./model.ts";

const TIMEOUT_MS = 120_000;

/** Runs an agent's scheduled heartbeat now. Returns what reached the scripted model, which answers with `text`. */
export async function heartbeat({ chat, model }: Gateway, agentId: string, text = "NO_REPLY"): Promise<ModelRequest[]> {
  const { jobs } = await chat.call<{ jobs: { id: string; name: string }[] }>("cron.list", { includeDisabled: true });
  const id = jobs.find(({ name }) => name === `heartbeat-${agentId}`)?.id;
  const runs = async (): Promise<number> =>
    (await chat.call<{ entries: unknown[] }>("cron.runs", { id })).entries.length;
  const [from, before, deadline] = [model.requests.length, await runs(), Date.now() + TIMEOUT_MS];
  model.respond = () => ({ text });
  await chat.call("cron.run", { id, mode: "force" });
  for (; (await runs()) === before; await sleep(100))
    if (Date.now() > deadline) throw new Error("the heartbeat did not end");
  return model.requests.slice(from);
}
