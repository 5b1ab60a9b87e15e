import { join } from "node:path";
import { onTestFinished } from "vitest";
import { Database } from "../../../../core/lib/index.ts";
import { tempDir } from "../../../../tests/support.ts";
import { storeContract } from "./fixtures/contract.ts";
import { MemoryStore } from "./memory-store.ts";
import { migrations, SqliteStore } from "./sqlite-store.ts";

storeContract("memory", () => {
  const store = new MemoryStore();
  return () => store;
});

storeContract("SQLite", () => {
  const path = join(tempDir(), "team.db");
  return () => {
    const db = new Database(path, [{ id: "team", migrations }]);
    onTestFinished(() => db.close());
    return new SqliteStore(db);
  };
});
