import { expect, it } from "vitest";
import { hashesIn } from "../../core/lib/index.ts";
import { hostTranscripts } from "../../hosts/openclaw/transcripts.ts";
import { testRuntime } from "../support.ts";
import { call, newSession, runScript, sharedGateway } from "./shared.ts";

const gateway = await sharedGateway();

it.each(["main", "direct"])(
  "shows headroom_retrieve directly to agent %s, and explains an unknown hash",
  async (agent) => {
    const { requests, results } = await gateway.play(newSession(agent), "Fetch it.", [
      call("headroom_retrieve", { hash: "0123456789abcdef" }),
    ]);
    expect(requests[0].tools.map((tool) => tool.name)).toContain("headroom_retrieve");
    expect(results[0]).toContain("Nothing is archived under 0123456789abcdef");
  },
);

it("runs a Code Mode script's nested calls", async () => {
  const { results } = await gateway.play(newSession(), "Go.", [
    runScript('return await exec({ command: "echo nested-ok" });'),
  ]);
  expect(results[0]).toContain("nested-ok");
});

it("answers /chela without calling the model", async () => {
  const { text, requests } = await gateway.play(newSession(), "/chela");
  expect(text).toContain("Chela is on");
  expect(requests).toEqual([]);
});

it("keeps a session's original from other sessions, reports its saving, and forgets it with the session", async () => {
  const session = newSession("direct");
  const command = `for i in $(seq 1 1500); do echo "INFO ${session} finished job $i"; done`;
  const [hash] = hashesIn(
    (await gateway.play(session, "Run it.", [call("exec", { command, yieldMs: 60_000 })])).results[0],
  );
  const other = await gateway.play(newSession(), "Fetch it.", [call("headroom_retrieve", { hash })]);
  expect(other.results[0]).toContain("Nothing is archived");
  expect((await gateway.play(session, "/chela details")).text).toMatch(
    /in 2 model calls[\s\S]*Chela saved about [\d,]{5,} input tokens/,
  );
  const stored = [...hostTranscripts(gateway.home.stateDir)].find(({ name }) => name === session);
  expect(stored.messages.map(({ role }) => role)).toContain("toolResult");

  const cx = testRuntime([], { stateDir: gateway.home.stateDir });
  const state = async () => (await cx.archive.get(cx.sessions.local(), hash)).state;
  expect(await state()).toBe("found");
  await gateway.chat.call("sessions.delete", { key: session });
  await expect.poll(state, { timeout: 30_000 }).toBe("unknown");
});
