import { expect, it } from "vitest";
import { call, newSession, runScript, sharedGateway } from "./shared.ts";

const gateway = await sharedGateway();

it.each(["main", "coder"])(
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
  const { results } = await gateway.play(newSession("coder"), "Go.", [
    runScript('return await exec({ command: "echo nested-ok" });'),
  ]);
  expect(results[0]).toContain("nested-ok");
});

it("answers /chela without calling the model", async () => {
  const { text, requests } = await gateway.play(newSession(), "/chela");
  expect(text).toContain("Chela is on");
  expect(requests).toEqual([]);
});
