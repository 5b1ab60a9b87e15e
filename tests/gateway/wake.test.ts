import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { GUEST } from "../../scripts/rig/telegram.ts";
import { call, runScript, sharedGateway } from "./shared.ts";
import { textOf } from "./support/context.ts";
import { reader, soon } from "./support/team.ts";

const gateway = await sharedGateway();
const { telegram } = gateway;
const play = (chat, message, replies) => gateway.play(chat.sessionKey, message, replies, chat);
const heardIn = (chat) => chat.received().map(({ text }) => text);

/** A folder in the throwaway workspace. Deleting it whole needs the owner, and could harm nothing else. */
function folder(agent) {
  const workspace = join(gateway.home.workspaceDir, agent);
  mkdirSync(workspace, { recursive: true });
  // The host refuses to run in a workspace that has become empty.
  writeFileSync(join(workspace, "stays.txt"), "");
  const dir = mkdtempSync(join(workspace, "notes"));
  mkdirSync(join(dir, "inner"));
  return dir;
}

/** The woken model repeats the call, and then says `outcome`. Returns the requests of that turn. */
function onceAllowed(code, repeated, outcome) {
  const requests = [];
  gateway.model.respond = (request) => {
    if (!textOf(request).includes(`allowed the held call ${code}`)) return { text: "Done." };
    return requests.push(request) === 1 ? repeated : { text: outcome };
  };
  return requests;
}

it("continues an allowed call in the group that waited, though the owner wrote elsewhere since", async () => {
  const [group, dm, dir] = [telegram.mainGroup(GUEST), telegram.dm(), folder("main")];
  const remove = call("exec", { command: `rm -r ${dir}` });
  const [, code] = /\/chela allow (\w{5})/.exec((await play(group, "Clear the pantry notes.", [remove])).results[0]);
  await play(dm, "Good morning.");
  const since = Date.now();
  const requests = onceAllowed(code, remove, "The pantry notes are gone.");
  dm.send(`/chela allow ${code}`);
  await soon(() => expect(heardIn(group)).toContain("The pantry notes are gone."));
  expect(heardIn(dm)).not.toContain("The pantry notes are gone.");
  expect(existsSync(dir)).toBe(false);
  expect(textOf(requests[0])).toContain("Clear the pantry notes.");
  expect(textOf(requests[0])).not.toMatch(/Do not infer or repeat old tasks/);
  const calls = (lane) => reader.usage.totals({ sessionKey: group.sessionKey, since, lane }).calls;
  await soon(() => expect([calls("foreground"), calls("heartbeat")]).toEqual([2, 0]));
});

it("takes the owner's yes after a script's turn has ended", async () => {
  const [topic, dir] = [telegram.newTopic("coder"), folder("coder")];
  const remove = runScript(`return await exec({ command: ${JSON.stringify(`rm -r ${dir}`)} });`);
  await play(topic, "Remove that folder.", [remove, { text: "I am waiting for you." }]);
  const code = await soon(() => /Still waiting[\s\S]*allow (\w{5})/.exec(heardIn(topic).join("\n"))[1]);
  expect(existsSync(dir)).toBe(true);
  onceAllowed(code, remove, "It is removed.");
  await topic.press(/Allow once/);
  await soon(() => expect(heardIn(topic)).toContain("It is removed."));
  await soon(() => expect(existsSync(dir)).toBe(false));
});

it("skips heartbeats and cron runs quietly once their budget is used up, and tells the owner once", async () => {
  const dm = telegram.dm();
  const job = await gateway.chat.call("cron.add", {
    name: "Tides",
    agentId: "main",
    schedule: { kind: "every", everyMs: 86_400_000 },
    sessionTarget: "isolated",
    payload: { kind: "agentTurn", message: "Read the tides." },
    delivery: { mode: "none" },
  });
  const limit = async (amount) => {
    for (const name of ["cronDailyTokens", "heartbeatDailyTokens"]) await play(dm, `/chela budget ${name} ${amount}`);
  };
  onTestFinished(async () => {
    await gateway.chat.call("cron.remove", { id: job.id });
    await limit("default");
  });
  await limit(0);
  const [earlier, asked] = [heardIn(dm).length, gateway.model.requests.length];
  for (const runs of [1, 2]) {
    await gateway.chat.call("cron.run", { id: job.id, mode: "force" });
    await soon(async () => {
      const { entries } = await gateway.chat.call("cron.runs", { id: job.id });
      expect(entries).toHaveLength(runs);
    });
  }
  const { entries } = await gateway.chat.call("cron.runs", { id: job.id });
  expect(entries.map(({ status, error }) => error ?? status)).toEqual(["ok", "ok"]);
  await gateway.chat.call("wake", { mode: "now", text: "Look around.", sessionKey: dm.sessionKey });
  await soon(() => expect(heardIn(dm).length).toBeGreaterThanOrEqual(earlier + 2));
  expect(heardIn(dm).slice(earlier)).toEqual([
    expect.stringContaining("cronDailyTokens is used up"),
    expect.stringContaining("heartbeatDailyTokens is used up"),
  ]);
  expect(gateway.model.requests).toHaveLength(asked);
});
