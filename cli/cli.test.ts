import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { testApp, testScope } from "../core/testing.ts";
import { readLines } from "./lines.ts";
import { testTerminal } from "./testing.ts";

it("answers each input line in order, whatever came before, and prints an original byte for byte", async () => {
  const { run, stateDir } = testTerminal();
  const app = testApp([], { stateDir });
  const text = "\ufeffone\r\ntwo\u2028three";
  const hash = await app.archive.put(testScope(app), { text, label: "test" });
  const lines = [
    "{oops",
    "[]",
    '{"tool":"nope"}',
    '{"tool":"headroom_retrieve","args":{"offset":"x"}}',
    JSON.stringify({ tool: "headroom_retrieve", args: { hash } }),
  ];
  const answers = run(["call"], `\ufeff${lines.join("\r\n")}`)
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(answers).toMatchObject([
    { ok: false, text: expect.stringContaining("not JSON") },
    { ok: false, text: expect.stringContaining("Each line must be") },
    { ok: false, text: expect.stringContaining('no tool "nope"') },
    { ok: false, text: expect.stringContaining("offset: Expected integer") },
    { ok: true, details: { content: text } },
  ]);
  expect(run(["retrieve", hash]).stdout).toBe(text);
});

it.each([
  [["nope"], 2],
  [["call", "headroom_retrieve", "{"], 2],
  [["retrieve", "0123456789abcdef"], 1],
  [["setup"], 2],
  [["report", "--since", "1h", "--until", "2d"], 2],
  [["estimate", "."], 1],
])("exits from %j with %i, and says why", (args, status) => {
  expect(testTerminal().run(args)).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(/\w/) });
});

it("refuses a line over the limit and reads on", async () => {
  const chunks = ["ab", "cde\nf", "g\n"].map((text) => Buffer.from(text));
  expect(await Array.fromAsync(readLines(chunks, 4))).toEqual([undefined, "fg"]);
});

it("initialises, checks, trusts and shows settings", () => {
  const { run, stateDir, cwd } = testTerminal();
  const project = join(cwd, ".openclaw.toml");
  writeFileSync(project, 'prompt = "Use {{apiKey}}."\nlanguage = "zh"\nvars.apiKey = "hunter22"');
  expect(run(["config", "init"]).stdout).toContain(`Left ${project} as it is`);
  expect(readFileSync(join(stateDir, "openclaw.toml"), "utf8")).toContain("# [profiles.base]");
  expect(run(["config", "check"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`ignored: ${project}:1: prompt`),
  });
  expect(run(["config", "trust"]).stdout).toContain("Now in force: line 1, prompt");
  const { stdout } = run(["config", "show", "--json"]);
  expect(stdout).not.toContain("hunter22");
  expect(JSON.parse(stdout).settings).toContainEqual({ key: "language", value: "zh", source: project, line: 2 });
  writeFileSync(project, 'langage = "zh"');
  expect(run(["config", "check"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Did you mean "language"?'),
  });
});
