import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { newBackupPath } from "../../../../core/lib/index.ts";
import { composeNote } from "../../../../core/runtime/index.ts";
import { countTokens } from "../../../../scripts/rig/tokens.ts";
import { partsOf, testExtension, testRuntime, testScope } from "../../../../tests/support.ts";
import { memory } from "../../descriptor.ts";
import { openMemory } from "../access.ts";
import { search } from "../search/search.ts";
import { caller, facts } from "../testing.ts";
import { graphMemory } from "../tool.ts";

const DAY = 86_400_000;
function start(others = []) {
  const clock = { now: Date.UTC(2026, 2, 1) };
  const cx = testRuntime([...others, memory], { now: () => clock.now });
  const call = caller(cx);
  const objects = async (params) => (await call("recall", params)).relations.map(({ object }) => object);
  const found = async (query) => (await call("memory_search", { query })).results.map(({ text }) => text);
  return { cx, clock, call, objects, found };
}

it("keeps its schema within 120 tokens, and flat", () => {
  const { name, description, parameters } = graphMemory;
  const schema = JSON.stringify({ name, description, parameters });
  expect(countTokens(schema)).toBeLessThanOrEqual(120);
  expect(schema).not.toContain("anyOf");
});

it("answers each wrong call with its cause and the right form", async () => {
  const { call } = start();
  for (const [action, params, message] of [
    ["recal", {}, "Did you mean recall"],
    ["recall", {}, "give queryIntent or seedEntities"],
    ["recall", { queryIntent: "x", depth: 6 }, "depth?: 1-5"],
    ["recall", { queryIntent: "x", timeRange: { from: "2026-02-30" } }, "is not a time"],
    ["commit", { triplets: [{ subject: " ", relation: "r", object: "o" }] }, "triplets.0.subject: Expected text"],
    ["purge", { criteria: {} }, "criteria must name"],
    ["purge", { criteria: {}, mode: "hard" }, "criteria must name"],
    ["purge", { criteria: { subject: "a", objet: "b" } }, "criteria.objet"],
    ["purge", { criteria: { subject: "a" }, mode: "supersede" }, "newRelation"],
    ["task_set_state", { task_id: "t", state: "soon" }, "paused (已暂停)"],
  ]) {
    const error = await call(action, params).catch((thrown) => thrown.message);
    expect(error).toMatch(/^validation_error/);
    expect(error).toContain(message);
  }
  expect(await call("help")).toHaveLength(24);
});

describe("facts", () => {
  it("strengthens a known fact across case and Unicode forms", async () => {
    const { call } = start();
    expect(await call("commit", facts("José lives_in Straße"))).toMatchObject({
      createdEntities: 2,
      createdRelations: 1,
    });
    expect(await call("commit", facts("JOSE\u0301 Lives-In ＳＴＲＡＳＳＥ"))).toMatchObject({
      createdEntities: 0,
      createdRelations: 0,
    });
    const { entities, relations } = await call("recall", { seedEntities: ["josé"] });
    expect(relations).toMatchObject([{ subject: "José", strength: 2, status: "active" }]);
    expect(entities[0]).toMatchObject({ name: "José", mentionCount: 2 });
  });

  it("walks to the depth asked for, nearest first, within time and session", async () => {
    const { call, objects, clock } = start();
    await call("commit", { ...facts("n1 to n2", "n2 to n3", "n3 to n4", "n4 to n1x"), sessionId: "old" });
    clock.now += 10 * DAY;
    await call("commit", facts("n1 to fresh"));
    const from = { seedEntities: ["n1"] };
    expect(await objects({ ...from, depth: 1 })).toEqual(["fresh", "n2"]);
    expect(await objects({ ...from, depth: 3 })).toEqual(["fresh", "n2", "n3", "n4"]);
    expect(await objects({ ...from, timeRange: { days: 2 } })).toEqual(["fresh"]);
    expect(await objects({ ...from, timeRange: { from: "2026-03-01", to: "2026-03-01" } })).toEqual(["n2", "n3"]);
    expect(await objects({ ...from, sessionFilter: "old", depth: 1 })).toEqual(["n2"]);
  });

  it("gives at most 100 of a hub's edges, and the one that the intent asks for first", async () => {
    const { call, objects } = start();
    await call("commit", facts("Hub born_in Oslo", ...Array.from({ length: 600 }, (_, i) => `Hub knows p${i}`)));
    const found = await objects({ queryIntent: "Where was hub born?", depth: 5 });
    expect([found.length, found[0]]).toEqual([100, "Oslo"]);
  });

  it("supersedes, archives only what is inactive, and cleans up only when told", async () => {
    const { call, objects, found, clock } = start();
    await call("commit", facts("Ann lives_in Paris", "Ann likes tea", "Ann owns kayak"));
    await call("purge", {
      mode: "supersede",
      criteria: { subject: "ann", relation: "lives_in" },
      newRelation: { target: "Rome" },
    });
    expect(await call("purge", { criteria: { target: "KAYAK" } })).toEqual({ deleted: 1, mode: "soft" });
    const ann = { seedEntities: ["Ann"] };
    expect(await objects(ann)).toEqual(["Rome", "tea"]);
    expect(await found("Paris kayak")).toEqual([]);
    const { relations } = await call("recall", { ...ann, includeSuperseded: true });
    expect(relations.at(-1)).toMatchObject({ object: "Paris", superseded_by: relations[0].id });

    expect(await call("archive")).toEqual({ archived: 0 });
    expect(await call("cleanup", { dry_run: false })).toMatchObject({ deleted_relations: 0 });
    clock.now += 91 * DAY;
    expect(await call("archive")).toEqual({ archived: 2 });
    for (const params of [{}, { dry_run: false }])
      expect(await call("cleanup", params)).toMatchObject({ deleted_relations: 1, deleted_entities: 1 });
    expect(await objects({ ...ann, includeArchived: true })).toEqual(["Rome", "tea", "Paris"]);
    expect(await call("introspect")).toMatchObject({ entityCount: 4, relationCount: 2 });
  });

  it("leaves no trace of a hard purge in the file, its log, notes, the journal, the mirror or a backup", async () => {
    const { cx, call, found } = start();
    await call(
      "commit",
      facts("Ann hides_in Zanzibarville", ...Array.from({ length: 300 }, (_, i) => `p${i} knows q${i}`)),
    );
    await call("decide", { decision: "Visit Zanzibarville" });
    const scope = testScope(cx, undefined, { request: "Where does Ann hide? In Zanzibarville, I think" });
    expect(await composeNote(cx, scope, "Where?")).toContain("Zanzibarville");
    await partsOf(cx, "memory").stages.turnEnd(scope);
    cx.journal.record(scope, {
      kind: "guard.call",
      subject: "graph_memory",
      data: { params: facts("Ann hides_in Zanzibarville") },
    });
    cx.db.connection.prepare("VACUUM INTO ?").run(newBackupPath(cx.dataDir, "chela.db"));
    const holders = () =>
      readdirSync(cx.host.stateDir, { recursive: true, withFileTypes: true })
        .filter(
          (file) => file.isFile() && /zanzibarvil/i.test(readFileSync(join(file.parentPath, file.name), "latin1")),
        )
        .map(({ name }) => name);
    expect(holders().length).toBeGreaterThanOrEqual(3);
    expect(await call("purge", { mode: "hard", criteria: { target: "zanzibarville" } })).toMatchObject({
      warnings: [expect.stringContaining("the host's transcript of agent:main:main")],
    });
    expect(holders()).toEqual([]);
    expect(await found("q7")).toEqual(["p7 knows q7"]);
  });
});

it("merges, replaces and clears the persona", async () => {
  const { call } = start();
  const set = (attribute, value, mode) => call("persona_update", { attributes: [{ attribute, value }], mode });
  const values = async () => (await call("persona_query")).attributes.map(({ value }) => value);
  await set("name", "Pip");
  await set("tone", "dry");
  await set("Tone", "warm");
  expect(await values()).toEqual(["Pip", "warm"]);
  await set("name", "Bo", "replace");
  expect(await call("persona_clear", { confirm: false })).toMatchObject({ status: "cancelled" });
  expect(await values()).toEqual(["Bo"]);
  expect(await call("persona_clear", { confirm: true })).toMatchObject({ deletedCount: 1 });
  expect(await values()).toEqual([]);
});

it("keeps tasks, with states in either language", async () => {
  const { call } = start();
  await call("task_create", { task_id: "visa", description: "Renew it", info_nodes: ["photo"] });
  await call("task_link_info", { task_id: "visa", info_node: "form" });
  await call("task_set_state", { task_id: "visa", state: "paused" });
  expect((await call("task_query", { state: "已暂停" })).tasks).toEqual([
    { taskId: "visa", description: "Renew it", state: "paused", stateZh: "已暂停", info: ["photo", "form"] },
  ]);
  await call("task_set_state", { task_id: "visa", state: "已完成" });
  expect((await call("task_query", { state: "done" })).count).toBe(1);
  await call("task_delete", { task_id: "visa" });
  await expect(call("task_link_info", { task_id: "visa", info_node: "x" })).rejects.toThrow("no task");
});

it("chains task nodes, and condenses a context", async () => {
  const { call } = start();
  const node = (turn_id) =>
    call("task_node_create", { session_id: "s", turn_id, summary: "Step", key_facts: ["k"], raw_context: "raw words" });
  const [one, two] = [await node(1), await node(2)];
  expect([one.chain_linked, two.chain_linked]).toEqual([false, true]);
  expect(await call("task_node_get_recent", { session_id: "s", limit: 1 })).toMatchObject([
    { turn_id: 2, key_facts: ["k"] },
  ]);
  expect((await call("task_node_get_chain", { session_id: "s" })).relations).toMatchObject([
    { from: one.node_id, to: two.node_id },
  ]);
  expect((await call("memory_get", { path: one.archived_path, fromLine: 3, lines: 1 })).content).toBe("raw words");
  expect(
    await call("context_rewrite", { context: "Ann Lee works at Acme. It rained. So it goes. And on." }),
  ).toMatchObject({
    extractedEntities: 2,
    extractedRelations: 1,
    compressed: true,
  });
  expect((await call("working_memory_chain")).chain).toContainEqual(
    expect.objectContaining({ relation: "works_at", object: "Acme" }),
  );
});

it("reads the host's Markdown memory for the owner alone, and no other file", async () => {
  const { cx, call } = start();
  mkdirSync(cx.host.agents.workspaceOf("main"));
  for (const name of ["MEMORY.md", "other.md"])
    writeFileSync(join(cx.host.agents.workspaceOf("main"), name), "one\ntwo");
  expect((await call("memory_get", { path: "MEMORY.md", fromLine: 2 })).content).toBe("two");
  await expect(call("memory_get", { path: "memory/../other.md" })).rejects.toThrow("Nothing is stored");
  const guest = caller(cx, testScope(cx, undefined, { isOwner: false }));
  await expect(guest("memory_get", { path: "MEMORY.md" })).rejects.toThrow("Nothing is stored");
});

it("logs a decision, links it and mirrors it", async () => {
  const { cx, call, objects } = start();
  await call("commit", facts("Billing uses cron"));
  await call("decide", { decision: "Move billing to Postgres", alternatives: ["MySQL"], reasoning: "we need JSON" });
  expect((await call("decisions", { query: "postgres" })).decisions).toMatchObject([
    { alternatives: ["MySQL"], at: "2026-03-01T00:00:00.000Z" },
  ]);
  expect(await objects({ seedEntities: ["Billing"] })).toContain("MySQL");
  expect(
    readFileSync(join(cx.host.agents.workspaceOf("main"), "memory/registers/decisions-main.md"), "utf8"),
  ).toContain("we need JSON");
});

it("finds Chinese, Japanese and Korean words of two characters, and ranks by priority", async () => {
  const { cx, call, found } = start();
  const texts = ["我下个月要去北京出差", "来週は東京で会議があります", "저는 서울에서 일합니다"];
  await call("observe", { items: texts.map((text) => ({ entity: "note", text })) });
  for (const [i, queries] of [
    ["北京", "我什么时候去北京？"],
    ["東京", "会議はどこ"],
    ["서울", "서울은 어디"],
  ].entries())
    for (const query of queries) expect(await found(query)).toEqual([texts[i]]);
  await call("observe", {
    items: ["critical", "low"].map((priority) => ({ entity: "x", text: `pump ${priority}`, priority })),
  });
  expect(await found('pump" OR * NEAR(')).toEqual(["pump critical", "pump low"]);
  const [best] = await search(cx, openMemory(cx, cx.sessions.local()), "pump", 1, async (_query, hits) =>
    hits.toReversed(),
  );
  expect(best.item.text).toBe("pump low");
});

it("marks an observation when its symbol changes, until it is seen again", async () => {
  let version = "v1";
  const { call } = start([testExtension("code", { provides: { symbolVersion: () => version } })]);
  const observe = () => call("observe", { items: [{ entity: "parseCart", text: "rounds down" }] });
  const mark = async () => (await call("memory_search", { query: "cart" })).results[0].possiblyOutdated;
  await observe();
  expect(await mark()).toBeUndefined();
  version = "v2";
  expect(await mark()).toBe(true);
  await observe();
  expect(await mark()).toBeUndefined();
});

it("limits each kind of call per turn, and starts afresh in the next", async () => {
  const { cx } = start();
  const call = caller(cx, testScope(cx));
  for (const [action, params, limit] of [
    ["persona_query", {}, 1],
    ["persona_clear", { confirm: true }, 1],
    ["task_query", {}, 4],
    ["task_create", { task_id: "t", description: "d" }, 5],
    ["introspect", {}, 20],
    ["commit", facts("a b c"), 10],
  ]) {
    for (let i = 0; i < limit; i++) await call(action, params);
    await expect(call(action, params)).rejects.toThrow(`limit of ${limit} `);
  }
  expect(await caller(cx, testScope(cx))("persona_query")).toEqual({ attributes: [] });
});
