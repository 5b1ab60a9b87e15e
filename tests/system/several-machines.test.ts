import { expect, it, onTestFinished, vi } from "vitest";
import { startWithChela } from "../../scripts/rig/chela.ts";
import { RedisServer } from "../../scripts/rig/redis.ts";
import { callHidden } from "../gateway/shared.ts";

const soon = (check) => vi.waitFor(check, { timeout: 120_000, interval: 200 });
const node = (id, agentId, dependsOn = []) => ({ id, agentId, prompt: id, dependsOn, timeout: 600 });

it("finishes one graph on two gateways while one of them is killed", { timeout: 900_000 }, async () => {
  const redis = await RedisServer.start();
  onTestFinished(() => redis.stop());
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
      return gateway === "two" && task.startsWith("part")
        ? new Promise(() => {})
        : { text: `${task} was done on ${gateway}` };
    };
  const start = async (name, entries, slots) => {
    const gateway = await startWithChela({
      settings: { redis: { url: redis.url }, team: { slots, heartbeatSeconds: 20 } },
      config: { agents: { ownership: "explicit", entries } },
      respond: respondAs(name),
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
});
