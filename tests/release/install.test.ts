import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, it } from "vitest";
import { openSqlite } from "../../core/lib/index.ts";
import { packChela } from "../../scripts/rig/chela.ts";
import { Gateway } from "../../scripts/rig/gateway.ts";
import { call, webSession } from "../gateway/shared.ts";
import { expectVerdicts } from "./verdict.ts";

/** The working tree as a repository of its own, with nothing built and no dependencies. */
function repository() {
  const dir = mkdtempSync(join(tmpdir(), "repository-"));
  const files = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    encoding: "utf8",
  });
  for (const file of files.split("\0").filter((name) => existsSync(name))) cpSync(file, join(dir, file));
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    [...author, "commit", "-qm", "Snapshot"],
  ])
    execFileSync("git", args, { cwd: dir });
  return `git:${pathToFileURL(dir)}`;
}

// With this profile the host turns its own pruning on.
const auth = { profiles: { "anthropic:default": { provider: "anthropic", mode: "api_key" } } };
// The commands of `strict` may not be wrapped.
const entries = { main: { default: true }, strict: { tools: { exec: { strictInlineEval: true } } } };
const gateway = await Gateway.start({
  telegram: true,
  config: { auth, agents: { entries } },
  install: [packChela()],
  setup: [["chela", "setup", "--yes"]],
});
afterAll(() => gateway.stop());
const { home } = gateway;
const chela = (...args) => home.openclaw(["chela", ...args]);
const expectSuccess = ({ code, stderr }) => expect(code, stderr).toBe(0);
const hostConfig = () => JSON.parse(readFileSync(home.configPath, "utf8"));
const session = webSession();
const noisy = (n) =>
  call("exec", {
    command: `for i in $(seq 1 2000); do echo "INFO worker ${n} finished job $i"; done`,
    yieldMs: 60_000,
  });

/** What the README says to do after installing. Switching a part off makes the host reload Chela. */
async function useFromAPhone(part) {
  const dm = gateway.telegram.dm();
  const say = async (words) => (await dm.turn(dm.sessionKey, `/chela ${words}`)).text;
  expect(await say("budget $5 a day")).toContain("of $5.00 used today");
  expect(await say("doctor")).toMatch(/^Chela works/);
  expect(await say(`off ${part}`)).toContain(`${part} is off`);
  await expect.poll(() => say(""), { timeout: 180_000, interval: 3000 }).toContain(`Chela is on, apart from ${part}.`);
}

it("runs from the tarball, and loses no write beside a second process or across a reload", async () => {
  const first = await gateway.play(session, "Run it.", [noisy(1)]);
  expect(first.results[0]).toMatch(/<<ccr:\w+ \d+_rows_offloaded>>/);

  // Closing the last connection deletes the log, unless the gateway's lock shows that it is not the last.
  const path = join(home.stateDir, "chela", "chela.db");
  const count = () => {
    const db = openSqlite(path, { timeout: 5000 });
    db.prepare("INSERT INTO core_journal (at, kind, data) VALUES (0, 'test.other', '{}')").run();
    const counts = db
      .prepare("SELECT (SELECT count(*) FROM core_usage), (SELECT count(*) FROM core_journal WHERE at = 0)")
      .raw()
      .get();
    const verdict = db.pragma("integrity_check", { simple: true });
    db.close();
    expect([verdict, existsSync(`${path}-wal`)]).toEqual(["ok", true]);
    return counts;
  };
  expect(count()).toEqual([2, 1]);
  await useFromAPhone("board");
  expect(count()).toEqual([2, 2]);
  const hash = /<<ccr:(\w+)/.exec(first.results[0])[1];
  const second = await gateway.play(session, "Again.", [
    noisy(2),
    call("headroom_retrieve", { hash, query: "job 1234" }),
  ]);
  expect(second.results).toEqual([
    expect.stringContaining("<<ccr:"),
    expect.stringContaining("worker 1 finished job 1234"),
  ]);
  expect(count()).toEqual([5, 3]);
});

it.each(["main", "strict"])("shows agent %s the verdict of a long run that fails", (agent) =>
  expectVerdicts(gateway, agent),
);

it("has every skill pass the host's check", async () => {
  const { eligible } = JSON.parse((await home.openclaw(["skills", "check", "--json"])).stdout);
  expect(eligible).toEqual(expect.arrayContaining(readdirSync("skills")));
});

it("applies the [openclaw] table with a backup, and lets the host refuse a wrong one", async () => {
  const userFile = join(home.stateDir, "openclaw.toml");
  writeFileSync(userFile, '[openclaw.agents.defaults]\ntimeoutSeconds = "soon"');
  expect(await chela("config", "apply")).toMatchObject({ code: 1, stderr: expect.stringContaining("timeoutSeconds") });
  writeFileSync(userFile, "[openclaw.agents.defaults]\ntimeoutSeconds = 777");
  const { backup, changes } = JSON.parse((await chela("config", "apply", "--json")).stdout);
  expect(changes).toEqual([{ path: ["agents", "defaults", "timeoutSeconds"], after: 777 }]);
  expect(hostConfig().agents.defaults).toMatchObject({ timeoutSeconds: 777, skipBootstrap: true });
  expect(readFileSync(backup, "utf8")).not.toContain("timeoutSeconds");
});

it("leaves old sessions running after setup --undo and uninstall", async () => {
  expect(hostConfig().agents.defaults.contextPruning).toEqual({ mode: "off" });
  // Taking back a variable of the environment would make the gateway restart at a moment of its own.
  await gateway.halt();
  expectSuccess(await chela("setup", "--undo", "--yes"));
  expect(hostConfig().agents.defaults.contextPruning).toBeUndefined();
  expect(hostConfig().plugins.entries.chela.hooks).toBeUndefined();
  expectSuccess(await home.openclaw(["plugins", "uninstall", "chela", "--force"]));
  await gateway.run();
  const { state, requests } = await gateway.play(session, "Still there?");
  expect(state).toBe("final");
  expect(requests[0].messages.some(({ text }) => text.includes("Run it."))).toBe(true);
  expect(requests[0].tools.map(({ name }) => name)).not.toContain("headroom_retrieve");
});

it("runs from a git install, which is never built", async () => {
  await gateway.halt();
  // An uninstall leaves the plugin switched off.
  writeFileSync(home.configPath, JSON.stringify({ ...hostConfig(), plugins: {} }));
  const install = ["plugins", "install", repository(), "--force", "--accept-capabilities"];
  expectSuccess(await home.openclaw(install));
  expectSuccess(await chela("setup", "--yes"));
  await gateway.run();
  await useFromAPhone("board");
  writeFileSync(join(home.workspaceDir, "tide.js"), "export function highTide() {}\n");
  expect((await gateway.play(webSession(), "Run it.", [noisy(3)])).results[0]).toContain("<<ccr:");
  const explore = async () =>
    (await gateway.play(webSession(), "Look.", [call("codegraph_explore", { query: "highTide" })])).results[0];
  await expect.poll(explore, { timeout: 120_000 }).toContain("function highTide()");
});
