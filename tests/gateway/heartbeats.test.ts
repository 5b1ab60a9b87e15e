import { expect, it, onTestFinished } from "vitest";
import { heartbeat } from "../../scripts/rig/heartbeat.ts";
import { sharedGateway, webSession } from "./shared.ts";
import { extendsRequest, LEDGER, read, textOf } from "./support/context.ts";
import { reader } from "./support/team.ts";

const gateway = await sharedGateway();

it("spends nothing on idle heartbeats, loses no event, and keeps the conversation's cache", async () => {
  const [agent, sessionKey] = ["context-beats", "agent:context-beats:main"];
  const beat = (reply) => heartbeat(gateway, agent, reply);
  const queue = (text) => gateway.chat.call("wake", { mode: "next-heartbeat", text, agentId: agent });
  const from = gateway.model.requests.length;
  const asked = await gateway.play(sessionKey, "Sum up the timetable.", [read("timetable", 200)]);
  const [first] = await beat();
  expect(textOf(first)).toContain("Sum up the timetable.");
  expect(textOf(first)).not.toContain("timetable entry 100");
  expect(await beat()).toEqual([]);
  expect((await gateway.play(sessionKey, "/chela")).text).toMatch(/Heartbeat: skipped .*nothing to look at/);

  const thanked = await gateway.play(sessionKey, "Thanks.");
  extendsRequest(thanked.requests[0], asked.requests.at(-1));
  await beat("The ferry is late.");
  const [answered] = (await gateway.play(sessionKey, "How late?")).requests;
  extendsRequest(answered, thanked.requests[0]);
  expect(textOf(answered)).toContain("The ferry is late.");
  expect(textOf(answered).match(/heartbeat poll/g)).toHaveLength(1);

  expect(reader.usage.rows({ sessionKey }).calls[0]).toMatchObject({ readShare: 0.05, windowTokens: 200_000 });

  await beat();
  await queue("The pilot has boarded.");
  expect(textOf((await beat())[0])).toContain("The pilot has boarded.");
  const limit = (amount) => gateway.play(sessionKey, `/chela budget heartbeatDailyTokens ${amount}`);
  onTestFinished(() => limit("default"));
  await limit(0);
  await queue("The tug is free.");
  expect(await beat()).toEqual([]);
  expect(textOf((await gateway.play(sessionKey, "Any news?")).requests[0])).toContain("The tug is free.");
  expect(gateway.model.requests.slice(from).flatMap(({ refused }) => refused ?? [])).toEqual([]);
});

it("cuts a long turn of a model that always thinks before it is refused, and leaves /status true", async () => {
  const precheck = (enabled) =>
    gateway.reconfigure({ agents: { defaults: { compaction: { midTurnPrecheck: { enabled } } } } });
  await precheck(true);
  onTestFinished(() => precheck(false));
  const [sessionKey, from] = [webSession("story-anthropic"), gateway.model.requests.length];
  const batches = [..."abcde"].map((name) => ({ toolCalls: [1, 2].flatMap((i) => read(name + i, 210).toolCalls) }));
  const { text, requests } = await gateway.play(sessionKey, "Read them all.", batches);
  expect(text).toBe("Done.");
  expect(gateway.model.requests.slice(from).filter(({ refused }) => refused)).toEqual([]);
  expect(textOf(requests.at(-1))).toContain(LEDGER);
  for (const [i, name] of [..."abcde"].entries()) expect(textOf(requests[i + 1])).toContain(`${name}2 entry 150`);
  const [, used] = /Context: ([\d.]+)k/.exec((await gateway.play(sessionKey, "/status")).text);
  expect(Math.abs(used * 1000 - requests.at(-1).tokens)).toBeLessThan(1500);
});
