import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { DAY_MS, HOUR_MS } from "../../core/lib/index.ts";
import { startWithChela } from "../../scripts/rig/chela.ts";
import { movableClock } from "../../scripts/rig/clock.ts";
import { call } from "../gateway/shared.ts";

const clock = movableClock();
const gateway = await startWithChela({
  telegram: true,
  env: clock.env,
  models: { priced: { cost: { input: 30, output: 150, cacheRead: 3, cacheWrite: 37.5 } } },
  settings: { board: { port: 0 } },
  config: {
    cron: { enabled: true },
    agents: { defaults: { model: { primary: "rig/priced" }, userTimezone: "UTC" } },
  },
  setup: [["chela", "setup", "--yes"]],
});
afterAll(() => gateway.stop());

const nextDayAt = (hour) => clock.advance(DAY_MS - (clock.now() % DAY_MS) + hour * HOUR_MS);
const patience = { timeout: 180_000, interval: 1000 };

it("sends the owner yesterday's digest unasked, with a cron job's name and a deleted file", async () => {
  const dm = gateway.telegram.dm();
  await nextDayAt(12);
  await dm.turn(dm.sessionKey, "/chela digest daily");
  for (const name of ["stays.txt", "draft.txt"]) writeFileSync(join(gateway.home.workspaceDir, name), name);
  await gateway.play(dm.sessionKey, "Delete the draft.", [call("exec", { command: "rm draft.txt" })], dm);
  const { id } = await gateway.chat.call("cron.add", {
    name: "Morning news",
    agentId: "main",
    schedule: { kind: "every", everyMs: 30 * DAY_MS },
    sessionTarget: "isolated",
    payload: { kind: "agentTurn", message: "Read the news." },
    delivery: { mode: "none" },
  });
  await gateway.chat.call("cron.run", { id, mode: "force" });
  await expect.poll(async () => (await gateway.chat.call("cron.runs", { id })).entries, patience).toHaveLength(1);

  const digests = () => dm.received().flatMap(({ text }) => (text.startsWith("Chela, yesterday") ? text : []));
  expect(digests()).toEqual([]);
  await nextDayAt(8);
  await expect.poll(digests, patience).toHaveLength(1);
  const [digest] = digests();
  expect(digest).toMatch(/Morning news: \$\d/);
  expect(digest).toContain("draft.txt");
  expect(digest).not.toContain(id);
});
