import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { extensions } from "../../bundle/extensions.ts";
import { estimate } from "../../extensions/base/src/estimate/estimate.ts";
import { MODELS } from "../../scripts/rig/providers.ts";
import { testRuntime } from "../support.ts";
import { chela } from "../terminal.ts";
import { newSession, runScript, sharedGateway, webSession } from "./shared.ts";
import { LEDGER, textOf } from "./support/context.ts";

const gateway = await sharedGateway();
const { stateDir, dir } = gateway.home;

it("keeps what Code Mode scripts read, edited and failed at, through /compact", async () => {
  const [session, path] = [newSession(), join(dir, "nets.txt")];
  writeFileSync(path, Array.from({ length: 600 }, (_, i) => `net ${i} hangs by the harbour wall`).join("\n"));
  const edits = [{ oldText: "net 7 hangs", newText: "net 7 is mended" }];
  await gateway.chat.call("sessions.patch", { key: session, model: MODELS.anthropic });
  await gateway.play(session, "Mend the nets.", [
    runScript(`return await read(${JSON.stringify({ path })})`),
    runScript(
      `await edit(${JSON.stringify({ path, edits })}); await exec({ command: "sh no-such-net", yieldMs: 9000 }); return 1`,
    ),
  ]);
  await gateway.play(session, "Go on.");
  const cx = testRuntime(extensions, { stateDir });
  expect(JSON.parse((await chela(cx, "context", session, "--json")).stdout).debts.staleRead.count).toBe(1);
  const transcripts = [...(await cx.host.transcripts([]))].filter(({ name }) => name === session);
  expect((await estimate(cx, transcripts)).toolCalls).toBe(3);

  await gateway.play(session, "/compact");
  const { requests } = await gateway.play(session, "Where were we?");
  const ledger = requests[0].messages.find(({ text }) => text.includes(LEDGER)).text;
  for (const fact of [path, "net 7 is mended", "exec: sh no-such-net", "No such file"]) expect(ledger).toContain(fact);
});

it("shows no more turns than a channel's historyLimit lets the host show", async () => {
  const [key, seen] = ["agent:main:telegram:direct:777", []];
  await gateway.chat.call("sessions.patch", { key, model: MODELS.anthropic });
  for (let turn = 1; turn <= 5; turn++) {
    const { requests } = await gateway.play(key, `Buoy ${turn}.`);
    expect(requests.filter(({ refused }) => refused)).toEqual([]);
    seen.push([...new Set(textOf(requests[0]).match(/(?<=Buoy )\d/g))].join(""));
  }
  expect(seen).toEqual(["1", "12", "123", "1234", "345"]);
});

it("meters no call that the host makes beside a run, and the report says so", async () => {
  const sessionKey = webSession();
  await gateway.play(sessionKey, "Hello.");
  await gateway.chat.call("chat.send", { sessionKey, message: "/btw what is a buoy?", idempotencyKey: sessionKey });
  const sideCalls = () => JSON.stringify([gateway.model.requests.at(-1), gateway.model.sideRequests.at(-1)]);
  await expect.poll(sideCalls, { timeout: 30_000 }).toContain("what is a buoy?");
  await gateway.play(sessionKey, "Thanks.");
  const cx = testRuntime(extensions, { stateDir });
  expect(cx.usage.totals({ sessionKey }).calls).toBe(2);
  expect((await chela(cx, "report")).stdout).toContain("leave out the host's own model calls");
});
