import { type Figure, percentile } from "../support/figures.ts";
import { withMemory } from "./conversations.ts";

const BATCH = 1000;
const QUERIES = 60;
const RELATIONS = ["works_with", "depends_on", "reports_to", "reviews", "maintains", "funds", "hosts", "mentors"];

/** Median CPU milliseconds per call in a random graph, where a tenth of the facts are the edges of one hub. */
function measure(facts: number): Promise<Record<string, number>> {
  let seed = 1;
  const random = (below: number): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
  const node = (): string => `node${random(facts / 5)}`;
  const relation = (): string => RELATIONS[random(RELATIONS.length)] as string;
  return withMemory(async (call) => {
    for (let done = 0; done < facts; done += BATCH) {
      const triplets = Array.from({ length: BATCH }, (_, i) =>
        i % 10 === 0
          ? { subject: "Hub", relation: relation(), object: `node${(done + i) / 10}` }
          : { subject: node(), relation: relation(), object: node() },
      );
      await call("commit", { triplets });
    }
    const jobs = {
      search: () => call("memory_search", { query: `Who ${relation()} ${node()}?` }),
      "search at the hub": () => call("memory_search", { query: `What does Hub ${relation()}?` }),
      "depth-3 recall": () => call("recall", { seedEntities: [node()], depth: 3 }),
      "depth-3 recall at the hub": () => call("recall", { seedEntities: ["Hub"], depth: 3 }),
    };
    const medians: Record<string, number> = {};
    for (const [name, job] of Object.entries(jobs)) {
      const times: number[] = [];
      for (let i = 0; i < QUERIES; i++) {
        const before = process.threadCpuUsage();
        await job();
        const { user, system } = process.threadCpuUsage(before);
        times.push((user + system) / 1000);
      }
      medians[name] = percentile(times, 0.5);
    }
    return medians;
  });
}

export async function latency(): Promise<Figure[]> {
  const [small, large] = [await measure(10_000), await measure(100_000)];
  return Object.entries(small).flatMap(([name, time]) => [
    { name: `${name}, 10,000 facts`, value: time, unit: " ms" },
    { name: `${name}, 100,000 facts`, value: large[name] as number, unit: " ms" },
    { name: `${name}, growth`, value: (large[name] as number) / time, unit: "×", atMost: 3 },
  ]);
}
