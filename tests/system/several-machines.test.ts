import { expect, it, onTestFinished, vi } from "vitest";
import { startWithChela } from "../../scripts/rig/chela.ts";
import { movableClock } from "../../scripts/rig/clock.ts";
import { RedisServer } from "../../scripts/rig/redis.ts";
import { call, callHidden } from "../gateway/shared.ts";

const soon = (check) => vi.waitFor(check, { timeout: 120_000, interval: 200 });
const node = (id, agentId, dependsOn = []) => ({ id, agentId, prompt: id, dependsOn, timeout: 600 });

it("finishes a graph while one of two gateways is killed, and lets a member work for minutes", {
  timeout: 900_000,
}, async () => {
  const redis = await RedisServer.start();
  onTestFinished(() => redis.stop());
  const clock = movableClock();
  const started = [];
  const heard = [];
  const pending = [];
  const respondAs =
    (gateway) =>
    ({ messages }) => {
      const text = messages.map((message) => message.text).join("\n");
      const task = [...text.matchAll(/\[Team task [^\]]*\]\s+(\w+)/g)].at(-1)?.[1];
      if (!task) {
        if (text.includes("[Chela team]")) heard.push(text);
        return pending.shift() ?? { text: "Done." };
      }
      started.push(`${task} on ${gateway}`);
      if (task === "long")
        return started.filter((each) => each.startsWith("long")).length > 3
          ? { text: "long was done" }
          : clock.advance(150_000).then(() => call("exec", { command: "sleep 1" }));
      return gateway === "two" && task.startsWith("part")
        ? new Promise(() => {})
        : { text: `${task} was done on ${gateway}` };
    };
  const start = async (name, entries, slots) => {
    const gateway = await startWithChela({
      settings: { redis: { url: redis.url }, team: { slots, heartbeatSeconds: 20 } },
      config: { agents: { ownership: "explicit", entries } },
      respond: respondAs(name),
      env: clock.env,
    });
    onTestFinished(({ task }) => {
      if (task.result.state === "fail") console.error(gateway.home.log().slice(-4000));
      return gateway.stop();
    });
    return gateway;
  };
  const starting = [
    start("one", { lead: { subagents: { allowAgents: ["worker", "scout"] } }, worker: {} }, 1),
    start("two", { worker: {}, scout: {} }, 1),
  ];
  // Each has to register its clean-up, even when the other fails.
  await Promise.allSettled(starting);
  const [one, two] = await Promise.all(starting);

  // Only the second gateway has the scout. With one slot each, both then take a part.
  const parts = ["part1", "part2", "part3"];
  const tasks = [
    node("survey", "scout"),
    ...parts.map((id) => node(id, "worker", ["survey"])),
    node("join", "worker", parts),
  ];
  pending.push(callHidden("sessions_spawn_dag", { tasks }));
  await one.chat.turn("agent:lead:main", "Get it done.");
  const lost = await soon(() => {
    const found = started.find((each) => /^part\d on two/.test(each));
    expect(found, `started: ${started}`).toBeDefined();
    return found;
  });
  await two.halt("SIGKILL");

  await soon(() => expect(heard.at(-1) ?? `started: ${started}`).toContain("ended: 5 completed"));
  expect(heard.at(-1)).toContain("survey was done on two");
  expect(heard.at(-1)).toContain("join was done on one");
  expect(started).toContain(lost.replace("two", "one"));

  pending.push(callHidden("sessions_send_async", { agentId: "worker", message: "long" }));
  await one.chat.turn("agent:lead:main", "Take your time.");
  await soon(() => expect(heard.at(-1)).toContain("long was done"));
  const [latest] = (await one.chat.turn("agent:lead:main", "/chela team")).text.split("\n");
  expect(latest).toMatch(/^"long" \(worker\) done, \d+ min/);
  expect((await one.chat.turn("agent:lead:main", "/chela team trace")).text).toContain("Which one?");
  const [, id] = /Task (t-\w+)/.exec(heard.at(-1));
  expect((await one.chat.turn("agent:lead:main", `/chela team trace ${id}`)).text).not.toContain("did not finish");
});
