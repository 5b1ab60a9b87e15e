import { expect, it } from "vitest";
import { testRuntime } from "../../../../tests/support.ts";
import { memory } from "../../descriptor.ts";
import { caller } from "../testing.ts";
import { migrations } from "./migrations.ts";

it("finds what an earlier release stored under other terms", async () => {
  const old = testRuntime([{ ...memory, migrations: migrations.slice(0, 2) }]);
  await caller(old)("observe", { items: [{ entity: "Ann", text: "Framed the pictures" }] });
  old.db.connection.exec(`UPDATE memory_items SET terms = '1_ann 1_frame 1_photo';
    INSERT INTO memory_index (memory_index) VALUES ('rebuild')`);
  old.close();
  const cx = testRuntime([memory], { stateDir: old.host.stateDir });
  const found = async (query) => (await caller(cx)("memory_search", { query })).results.map(({ text }) => text);
  expect([await found("picture"), await found("photo")]).toEqual([["Framed the pictures"], []]);
  cx.db.run("INSERT INTO memory_index (memory_index, rank) VALUES ('integrity-check', 1)");
});
