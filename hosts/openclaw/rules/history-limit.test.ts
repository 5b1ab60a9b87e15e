import { expect, it } from "vitest";
import { historyLimitOf } from "./history-limit.ts";

const dms = { 7: { historyLimit: 3 }, 8: { historyLimit: 0 } };
const telegram = {
  historyLimit: 20,
  dmHistoryLimit: 9,
  dms,
  accounts: { work: { historyLimit: 5, dmHistoryLimit: 12 } },
};

it.each([
  ["telegram:group:-1:topic:4", 5],
  ["telegram:direct:6", 9],
  ["telegram:direct:7:thread:2", 3],
  ["telegram:direct:8", undefined],
  ["telegram:work:direct:6", 12],
  ["slack:channel:c1", undefined],
  ["main", undefined],
])("limits %s to %s turns", (name, limit) => {
  expect(historyLimitOf({ channels: { telegram } }, `agent:main:${name}`)).toBe(limit);
});
