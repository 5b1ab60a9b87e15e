import { expect, it } from "vitest";
import { hashesIn } from "../../../../core/lib/index.ts";
import { answerChat } from "../../../../core/runtime/index.ts";
import { partsOf, testScope } from "../../../../tests/support.ts";
import { buildReport } from "../../../base/src/report/report.ts";
import { read, say, start, textIn, use } from "../fixtures/script.ts";

const POLL = "[OpenClaw heartbeat poll]";

function assistant() {
  const bench = start({ window: 200_000 });
  const { host, clock } = bench;
  /** Whether it ran. As the host does, this keeps only a heartbeat that said something. */
  async function beat({ kind = "poll", reply = "NO_REPLY", skippedBy } = {}) {
    clock.now += 1_800_000;
    const runId = crypto.randomUUID();
    const scope = {
      ...host.cx.sessions.update(host.sessionKey, { runId, sessionId: "transcript" }),
      origin: "heartbeat",
    };
    if (partsOf(host.cx, "context").stages.skipsBackground(scope, { kind, skippedBy }) || skippedBy) return false;
    await host.turn(POLL, [say(reply)], { origin: "heartbeat", runId });
    if (/NO_REPLY|HEARTBEAT_OK/.test(reply)) host.transcript.splice(-2);
    return true;
  }
  const errand = () => host.turn("Sum up the tide tables.", [read("tides.md", 400), say("High water is at six.")]);
  return { ...bench, beat, errand, status: () => answerChat(host.cx, testScope(host.cx, host.sessionKey), "") };
}

it("runs one heartbeat after something new, skips the rest, also after a restart, and says so", async () => {
  const { host, beat, errand, restart, status } = assistant();
  await errand();
  expect([await beat(), await beat()]).toEqual([true, false]);
  restart();
  expect(await beat()).toBe(false);
  expect(await status()).toMatch(/Heartbeat: skipped .*nothing to look at\. The last one ran 60 minutes ago/);
  const report = buildReport(host.cx, {});
  expect(report.skippedHeartbeats).toBe(2);
  expect(report.byCause.heartbeat.savedTokens).toBeGreaterThan(2 * 1.25 * 6000);
  await host.turn("Thanks.", [say("Welcome.")]);
  expect([await beat(), await beat(), await beat({ kind: "checklist" }), await beat({ kind: "event" })]).toEqual([
    true,
    false,
    true,
    true,
  ]);
  await beat({ skippedBy: "guard" });
  expect(await status()).toContain("its budget is used up");
});

it("gives a checklist a small view and an event the whole one, and leaves the conversation as it was", async () => {
  const { cx, host, beat, errand, seen } = assistant();
  await host.turn("Plan the refit.", [
    use("update_plan", { plan: [{ step: "Paint the hull" }] }, "ok"),
    say("Planned."),
  ]);
  await errand();
  const before = textIn(host.requests.at(-1));
  await beat({ kind: "checklist", reply: "The freezer is warm." });
  expect(seen()).toMatch(/- \[ \] Paint the hull[\s\S]*High water is at six/);
  expect(seen().length).toBeLessThan(700);
  expect((await cx.archive.get(host.engine.scope, hashesIn(seen())[0])).text).toContain("tides.md line 399");
  await beat({ kind: "checklist" });
  expect(host.requests.at(-1).at(-2)).toMatchObject({ role: "assistant", content: [{ text: "The freezer is warm." }] });
  await host.turn("Which one?", [say("The galley's.")]);
  expect(seen().startsWith(before)).toBe(true);
  expect(seen()).toContain("The freezer is warm.");
  await beat({ kind: "event" });
  expect(seen()).toContain("tides.md line 399");
});

it.each([
  ["Remind me to call Ana at five.", "Sure."],
  ["Let me know when the parcel ships.", "Okay."],
  ["If the price drops below 40, tell me.", "Okay."],
  ["Can you keep an eye on the deploy?", "Yes."],
  ["Is the build green?", "Not yet. I'll check back in a while."],
  ["下午五点提醒我给安娜打电话", "好的。"],
  ["Erinnere mich um fünf Uhr daran, Anna anzurufen.", "Mache ich gern für dich."],
])("keeps running while this is open, until the model says that it is over: %s", async (asked, said) => {
  const { host, beat, errand, seen } = assistant();
  await host.turn(asked, [say(said)]);
  for (let i = 0; i < 7; i++) await errand();
  expect([await beat(), await beat(), await beat()]).toEqual([true, true, true]);
  expect(seen()).toContain(`asked: ${asked}`);
  expect([await beat({ reply: "HEARTBEAT_OK over: 1" }), await beat()]).toEqual([true, false]);
});

it.each([
  ["Tell me a joke.", [say("Two buoys walk into a bar. Let me know if you want more.")]],
  ["fix failing unit tests", [say("They are fixed.")]],
  ["Remind me at five.", [use("automations", { action: "add" }, "ok"), say("I'll remind you at five.")]],
])("finds nothing to watch in: %s", async (asked, script) => {
  const { host, beat } = assistant();
  await host.turn(asked, script);
  expect([await beat(), await beat()]).toEqual([true, false]);
});
