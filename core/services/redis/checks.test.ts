import { expect, it } from "vitest";
import { redisChecks } from "./checks.ts";

it.each([
  ["4.0.14", "broken"],
  ["7.0.15", "works"],
  ["10.0.0", "works"],
])("says of Redis %s: %s", async (version, state) => {
  const info = () => `redis_version:${version}\r\naof_enabled:1\r\n`;
  const checks = await redisChecks({ address: "localhost:6379", run: async (work) => work({ info }) });
  expect(checks).toMatchObject([{ state }]);
  expect(checks[0].detail.includes(`is version ${version}`)).toBe(state === "broken");
});
