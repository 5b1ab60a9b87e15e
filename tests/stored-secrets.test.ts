import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { extensions } from "../bundle/extensions.ts";
import { openSqlite, REDACTED } from "../core/lib/index.ts";
import { composeNote, decide } from "../core/runtime/index.ts";
import { wasSentWith } from "../core/sdk.ts";
import { tempDir, testCall, testExtension, testRuntime, testScope } from "./support.ts";

it("masks what release 0.1.0 stored in clear, also in the search index", async () => {
  const stateDir = tempDir();
  const path = join(stateDir, "chela", "chela.db");
  mkdirSync(join(stateDir, "chela"));
  writeFileSync(path, gunzipSync(readFileSync(new URL("./fixtures/releases/0.1.0/chela.db.gz", import.meta.url))));
  const old = openSqlite(path);
  const told = "mysql -pzq7vuln9 shop";
  old.exec(`
    UPDATE core_journal SET data = json_set(data, '$.summary', '${told}');
    UPDATE core_holders SET label = '${told}';
    INSERT INTO core_notes VALUES (NULL, 1, 'k', 's', 'r', 'please run ${told} now', '${told}');
    UPDATE board_nodes SET name = '${told}', body = json_set(body, '$.content', '${told}');
    UPDATE board_conversations SET title = '${told}';
    INSERT INTO guard_holds VALUES ('c', 1, 'k', 'f', '${told}', 'r', NULL);
    UPDATE memory_items SET text = text || ' ${told}', terms = terms || ' ' || space || '_pzq7vuln9' WHERE object IS NULL;
    INSERT INTO memory_index (memory_index) VALUES ('rebuild');
    VACUUM;`);
  old.close();

  const cx = testRuntime(extensions, { stateDir });
  const { connection } = cx.db;
  expect(connection.serialize().includes("q7vuln9")).toBe(false);
  expect(cx.journal.read({ kind: "guard.call" })[0].data.summary).toBe(`mysql -p${REDACTED} shop`);
  connection.exec("INSERT INTO memory_index (memory_index, rank) VALUES ('integrity-check', 1)");
  const memory = cx.bundle.tools.find(({ name }) => name === "graph_memory");
  const search = { action: "memory_search", params: { query: "mysql shop" } };
  expect((await memory.call(cx.sessions.local(stateDir), search)).text).toContain(`-p${REDACTED}`);
  expect(wasSentWith(cx.notes.of(testScope(cx, "k", { sessionId: "s" }))[0], `run ${told} now`)).toBe(true);
});

it("keeps a note without its prompt, and still knows which message it went with", async () => {
  const cx = testRuntime([testExtension("noter", { stages: { note: () => "A note." } })]);
  const scope = testScope(cx);
  await composeNote(cx, scope, "Sender: Ana\n[Mon 09:00] the safe is\nbehind the painting");
  await expect.poll(() => cx.notes.of(scope)).toHaveLength(1);
  const [note] = cx.notes.of(scope);
  expect(JSON.stringify(note)).not.toMatch(/safe|painting/);
  expect(["the safe is\nbehind the painting", "hello"].map((text) => wasSentWith(note, text))).toEqual([true, false]);
});

it.each([
  ["write", { path: "a", content: `key = "${REDACTED}"` }, true],
  ["edit", { path: "a", edits: [{ oldText: "a", newText: REDACTED }] }, true],
  ["apply_patch", { input: `*** Update File: a\n-a\n+${REDACTED}` }, true],
  ["exec", { command: `echo '${REDACTED}' > a` }, true],
  ["edit", { path: "a", edits: [{ oldText: REDACTED, newText: "a" }] }, false],
  ["apply_patch", { input: `*** Update File: a\n-${REDACTED}\n+a` }, false],
  ["write", { path: "a", content: "[REDACTED]" }, false],
])("refuses %s %j for the placeholder: %s", async (tool, params, isRefused) => {
  const cx = testRuntime();
  const { block } = await decide(cx, testCall(testScope(cx), tool, params));
  expect(block?.includes("in place of a secret") ?? false).toBe(isRefused);
});
