import { once } from "node:events";
import { expect, it } from "vitest";
import { testRuntime } from "../../../tests/support.ts";
import { chela, testTerminal } from "../../../tests/terminal.ts";
import { board } from "../descriptor.ts";

it("serves alone, and shows what other processes write and publish", async () => {
  const cx = testRuntime([board]);
  const server = testTerminal(cx.host.stateDir).start(["board", "serve", "--port", "0", "--json"]);
  const { url } = JSON.parse(await once(server.stdout, "data"));

  await chela(cx, "call", "task_update", '{"name":"From afar"}');
  const { id, link } = JSON.parse((await chela(cx, "board", "publish", "agent:main:chela-local", "--json")).stdout);
  expect(link).toBe(`${url}/#c=${id}`);
  expect((await (await fetch(`${url}/api/public/tasks/${id}`)).json()).tasks).toMatchObject([{ name: "From afar" }]);
  expect((await chela(cx, "board", "list")).stdout).toMatch(/published .*From afar/);

  const viewer = new URL((await chela(cx, "board", "open", id)).stdout).hash.split("k=")[1];
  const statusFor = async (key) => (await fetch(`${url}/api/public/tasks/${id}?key=${key}`)).status;
  await chela(cx, "board", "unpublish", id);
  expect([await statusFor(""), await statusFor(viewer)]).toEqual([404, 200]);
  await chela(cx, "board", "revoke");
  const token = (await chela(cx, "board", "token")).stdout.trim();
  expect([await statusFor(viewer), await statusFor(token)]).toEqual([404, 200]);
  server.kill();
  expect(await once(server, "exit")).toEqual([0, null]);
});
