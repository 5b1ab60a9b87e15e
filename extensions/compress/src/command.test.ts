import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir, testRuntime } from "../../../tests/support.ts";
import { chela, testTerminal } from "../../../tests/terminal.ts";
import { compress } from "../descriptor.ts";
import { testRun } from "./fixtures/samples.ts";

it("shortens piped output, also in PowerShell's UTF-16", () => {
  const { stdout, status } = testTerminal().run(
    ["compress", "--json", "--exit-code", "1"],
    Buffer.from(`\ufeff${testRun()}`, "utf16le"),
  );
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ kind: "build_log", compressed: expect.stringContaining("1 failed") });
});

it("passes bytes that are not text through, and refuses a file over the limit", async () => {
  const [cx, file] = [testRuntime([compress]), join(tempDir(), "output")];
  const bytes = Buffer.from([0x89, 0x50, 0xff, 0x00]);
  writeFileSync(file, bytes);
  expect((await chela(cx, "compress", file)).bytes).toEqual(bytes);
  truncateSync(file, 65 * 2 ** 20);
  expect(await chela(cx, "compress", file)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("over 64 MB"),
  });
});

it.each([
  ["UTF-8 with a mark and CRLF", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
  ["UTF-16LE", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("gives a file in %s back byte for byte", async (_name, encode) => {
  const [cx, file] = [testRuntime([compress]), join(tempDir(), "output")];
  writeFileSync(file, encode(testRun()));
  const [, hash] = /<<ccr:(\w+)/.exec((await chela(cx, "compress", file)).stdout);
  expect((await chela(cx, "retrieve", hash)).bytes.equals(encode(testRun()))).toBe(true);
  expect(JSON.parse((await chela(cx, "retrieve", hash, "--json")).stdout).content).toContain("1 failed");
});
