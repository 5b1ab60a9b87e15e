import { expect, it } from "vitest";
import { Database, IN_MEMORY } from "../../../../core/lib/index.ts";
import { migrations, SqliteStore } from "../storage/sqlite-store.ts";
import { simulate } from "./fixtures/simulate.ts";

it("ends and reports each of 10,000 tasks once, within every limit, through faults and restarts", async () => {
  const { violations, seen, restarts } = await simulate(1, 10_000);
  expect(violations.slice(0, 10)).toEqual([]);
  expect(restarts).toBeGreaterThan(20);
  const paths = [
    "fallback",
    "waiting",
    "merging",
    "cancelled",
    "skipped",
    "ReusedActive",
    "DeferredSaturated",
    "rebalanced",
  ];
  expect(Object.keys(seen)).toEqual(expect.arrayContaining([...paths.map((path) => `task.${path}`), "breaker.closed"]));
});

it("does the same on SQLite", async () => {
  const db = new Database(IN_MEMORY, [{ id: "team", migrations }]);
  expect((await simulate(2, 200, new SqliteStore(db))).violations).toEqual([]);
  db.close();
});
