import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { testTerminal } from "../../../cli/testing.ts";
import { packageRoot } from "../../../core/paths.ts";

it("serves alone, and shows what other processes write and publish", async () => {
  const terminal = testTerminal();
  const args = [join(packageRoot(), "cli/bin.js"), "board", "serve", "--port", "0", "--json"];
  const server = spawn(process.execPath, args, {
    env: { HOME: terminal.stateDir, OPENCLAW_STATE_DIR: terminal.stateDir },
  });
  onTestFinished(() => server.kill("SIGKILL"));
  const { url } = JSON.parse(await once(server.stdout, "data"));

  terminal.run(["call", "task_update", '{"name":"From afar"}']);
  const { id, link } = JSON.parse(terminal.run(["board", "publish", "agent:main:chela-local", "--json"]).stdout);
  expect(link).toBe(`${url}/#c=${id}`);
  expect((await (await fetch(`${url}/api/public/tasks/${id}`)).json()).tasks).toMatchObject([{ name: "From afar" }]);
  server.kill();
  expect(await once(server, "exit")).toEqual([0, null]);
});
