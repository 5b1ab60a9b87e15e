import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { generatedFiles } from "./files.ts";

it.each(Object.entries(await generatedFiles()))("%s is current (run `pnpm generate`)", (name, text) => {
  expect(readFileSync(new URL(`../../${name}`, import.meta.url), "utf8")).toBe(text);
});
