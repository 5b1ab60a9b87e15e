import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { tempDir, testRuntime, testScope } from "../../tests/support.ts";
import { chela, testTerminal } from "../../tests/terminal.ts";
import { readLines } from "./lines.ts";

it("answers each input line in order, whatever came before, and prints an original byte for byte", async () => {
  const { run, stateDir } = testTerminal();
  const cx = testRuntime([], { stateDir });
  const text = "\ufeffone\r\ntwo\u2028three";
  const hash = await cx.archive.put(testScope(cx), { text, label: "test" });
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
  expect((await chela(cx, "retrieve", hash)).stdout).toBe(text);
});

it.each([
  [["nope"], 2],
  [["call", "headroom_retrieve", "{"], 2],
  [["retrieve", "0123456789abcdef"], 1],
  [["setup"], 2],
  [["report", "--since", "1h", "--until", "2d"], 2],
  [["estimate", "."], 1],
])("exits from %j with %i, and says why", async (args, status) => {
  expect(await chela(testRuntime(), ...args)).toMatchObject({
    status,
    stdout: "",
    stderr: expect.stringMatching(/\w/),
  });
});

it("refuses a line over the limit and reads on", async () => {
  const chunks = ["ab", "cde\nf", "g\n"].map((text) => Buffer.from(text));
  expect(await Array.fromAsync(readLines(chunks, 4))).toEqual([undefined, "fg"]);
});

it("initialises, checks, trusts and shows settings", async () => {
  const [cx, cwd] = [testRuntime(), tempDir()];
  const config = (...args) => chela(cx, "config", ...args, "--project", cwd);
  const project = join(cwd, ".openclaw.toml");
  writeFileSync(project, 'prompt = "Use {{apiKey}}."\nlanguage = "zh"\nvars.apiKey = "hunter22"');
  expect((await config("init")).stdout).toContain(`Left ${project} as it is`);
  expect(readFileSync(join(cx.host.stateDir, "openclaw.toml"), "utf8")).toContain("# [profiles.base]");
  expect(await config("check")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`ignored: ${project}:1: prompt`),
  });
  expect((await config("trust")).stdout).toContain("Now in force: line 1, prompt");
  const { stdout } = await config("show", "--json");
  expect(stdout).not.toContain("hunter22");
  expect(JSON.parse(stdout).settings).toContainEqual({ key: "language", value: "zh", source: project, line: 2 });
  writeFileSync(project, 'langage = "zh"');
  expect(await config("check")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Did you mean "language"?'),
  });
});

it("hands the exit code to the shell", () => {
  expect(testTerminal().run(["nope"])).toMatchObject({ status: 2, stderr: expect.stringContaining("nope") });
});

it("reads any bytes as the same lines, however they arrive", async () => {
  const holds = async (lines, size) => {
    const bytes = Buffer.from(lines.map((line) => `${line}\n`).join(""));
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
      bytes.subarray(i * size, (i + 1) * size),
    );
    expect(await Array.fromAsync(readLines(chunks, 12))).toEqual(
      lines.map((line) => (Buffer.byteLength(line) > 12 ? undefined : line)),
    );
  };
  const line = fc.string({ unit: fc.constantFrom("a", "名", "😀", "\u2028", "\r") });
  await fc.assert(fc.asyncProperty(fc.array(line), fc.integer({ min: 1, max: 9 }), holds), { seed: 1 });
});

it("backs up, and restores the newest backup only when told to go ahead", async () => {
  const cx = testRuntime();
  const kinds = () => cx.journal.read().map(({ kind }) => kind);
  cx.journal.record(undefined, { kind: "core.before" });
  const { path } = JSON.parse((await chela(cx, "backup", "--json")).stdout);
  cx.journal.record(undefined, { kind: "core.after" });
  expect((await chela(cx, "backup", "list")).stdout).toBe(`${path}\n`);
  expect((await chela(cx, "backup", "restore")).stderr).toContain("--yes");
  expect(kinds()).toContain("core.after");
  expect((await chela(cx, "backup", "restore", "--yes")).stdout).toContain(`Restored ${path}`);
  expect(kinds()).toEqual(["core.before"]);
});
