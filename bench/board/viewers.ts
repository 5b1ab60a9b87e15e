import { once } from "node:events";
import { get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { setPublication } from "../../extensions/board/src/tree/conversations.ts";
import { changeNow } from "../../extensions/board/src/tree/writes.ts";
import { type Figure, percentile } from "../support/figures.ts";
import { withBoard } from "./scratch.ts";

const VIEWERS = 500;
const EVENTS = 200;

/** The viewers share the server's thread, so the delays include their reading. */
export function measureViewers(): Promise<Figure[]> {
  return withBoard(async (app, url) => {
    const scope = app.sessions.local();
    const id = await changeNow(app, scope, (tree) => tree.id);
    await setPublication(app.db, id, { published: true });
    const sentAt: number[] = [];
    const delays: number[] = [];
    const watch = async (): Promise<number[]> => {
      const [response] = await once(get(`${url}/api/public/stream/${id}`, { agent: false }), "response");
      const seen: number[] = [];
      let rest = "";
      response
        .on("error", () => {})
        .on("data", (chunk: Buffer) => {
          const events = (rest + chunk).split("\n\n");
          rest = events.pop() ?? "";
          for (const event of events) {
            const number = Number(/"name":"Event (\d+)"/.exec(event)?.[1] ?? -1);
            if (number < 0) continue;
            seen.push(number);
            delays.push(performance.now() - (sentAt[number] ?? 0));
          }
        });
      return seen;
    };
    const viewers = await Promise.all(Array.from({ length: VIEWERS }, watch));
    for (let i = 0; i < EVENTS; i++) {
      sentAt.push(performance.now());
      const node = {
        nodeType: "action",
        name: `Event ${i}`,
        status: "completed",
        content: "word ".repeat(100),
      } as const;
      await changeNow(app, scope, (tree) => tree.add(node));
      await sleep(20);
    }
    for (let waited = 0; delays.length < VIEWERS * EVENTS && waited < 30_000; waited += 100) await sleep(100);
    const whole = viewers.filter((seen) => seen.length === EVENTS && seen.every((number, i) => number === i));
    return [
      { name: `viewers with all ${EVENTS} events in order`, value: whole.length, atLeast: VIEWERS },
      { name: "  delay, 95th percentile", value: percentile(delays, 0.95), unit: " ms" },
    ];
  });
}
