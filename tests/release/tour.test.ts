import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, it } from "vitest";

it("installs the tarball outside the checkout, and shows every failure of a real suite in a tenth of the tokens", async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ["scripts/tour/main.ts"], {
    env: { ...process.env, NO_COLOR: "1" },
  });
  expect(stdout).toContain("The model is scripted");
  expect(stdout).toContain("prices 50 items");
  expect(stdout).toContain("Reduce of empty array");
  expect(Number(/(\d+)% saved/.exec(stdout)?.[1])).toBeGreaterThanOrEqual(90);
  expect(stdout).toContain("function discountFor");
  expect(stdout).toContain("adds VAT to 7700 cents in NO");
});
