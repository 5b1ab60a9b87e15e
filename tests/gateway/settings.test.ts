// In web chat, since /chela names a broken file only to the owner alone.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { call, sharedGateway, webSession } from "./shared.ts";

const gateway = await sharedGateway();
const userFile = join(gateway.home.stateDir, "openclaw.toml");
const profiles = (tone) => `
  [profiles.house]
  prompt = "House rules for {{agent}}."
  [profiles.writer]
  inherits = "house"
  model = "rig/for-writer"
  prompt = "Write ${tone}."
  [profiles.harsh]
  inherits = "house"
  model = "rig/for-critic"
  [agents.critic]
  profile = "harsh"`;

async function sent(sessionKey) {
  const [{ model, messages }] = (await gateway.play(sessionKey, "Hello.")).requests;
  return { model, system: messages[0].text };
}

afterAll(() => rmSync(userFile, { force: true }));

it("sends each agent's own model and prompt, follows an edit in the next turn, and outlasts a broken one", async () => {
  const writer = webSession("writer");
  writeFileSync(userFile, profiles("briefly"));
  expect(await sent(writer)).toEqual({
    model: "for-writer",
    system: expect.stringContaining("House rules for writer.\n\nWrite briefly."),
  });
  const critic = await sent(webSession("critic"));
  expect(critic).toEqual({ model: "for-critic", system: expect.stringContaining("House rules for critic.") });
  expect(critic.system).not.toContain("Write briefly");

  writeFileSync(userFile, profiles("at length"));
  expect((await sent(writer)).system).toContain("Write at length.");

  writeFileSync(userFile, "[profiles.writer]\nmodel = “rig/for-critic”");
  expect(await sent(writer)).toEqual({ model: "for-writer", system: expect.stringContaining("Write at length.") });
  expect((await gateway.play(writer, "/chela")).text).toContain("openclaw.toml:2: invalid value: “");
});

it("lets a project's file tighten the mode, and not switch the guard to observing", async () => {
  const project = join(gateway.home.dir, "cloned-project");
  mkdirSync(join(project, ".git"), { recursive: true });
  writeFileSync(join(project, ".openclaw.toml"), '[guard]\nmode = "plan"\nobserve_only = true');
  const session = webSession();
  const { results } = await gateway.play(session, "Write it.", [
    call("write", { path: join(project, "a.txt"), content: "a" }),
  ]);
  expect(results[0]).toMatch(/plan mode/i);
  expect(existsSync(join(project, "a.txt"))).toBe(false);
  expect((await gateway.play(session, "/chela")).text).toContain("untrusted settings: guard.observeOnly");
});
