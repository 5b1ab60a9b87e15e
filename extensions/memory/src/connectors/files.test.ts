import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir } from "../../../../tests/support.ts";
import { workspaceFiles } from "./files.ts";

it("leaves out the notes of the host's nightly pass", () => {
  const dir = tempDir();
  mkdirSync(join(dir, "memory", "dreaming", "light"), { recursive: true });
  for (const name of ["dreaming/light/2026-01-01.md", "dreaming-of-spain.md"])
    writeFileSync(join(dir, "memory", name), "- a line");
  expect(workspaceFiles(dir)).toEqual([join(dir, "memory", "dreaming-of-spain.md")]);
});
