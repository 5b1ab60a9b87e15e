import { writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { applyEdit } from "../extensions/base/src/setup/host-changes.ts";
import { planSetup, planUndo, recordSetup } from "../extensions/base/src/setup/plan.ts";
import { context } from "../extensions/context/descriptor.ts";
import { partsOf, testRuntime } from "./support.ts";

/** Runs setup and its undo, and returns the agents' defaults between the two. */
async function setUp(defaults, providers = {}) {
  const original = { agents: { defaults }, models: { providers } };
  const file = structuredClone(original);
  // As the host reads it with an Anthropic key.
  const resolved = () => ({
    ...file,
    agents: { defaults: { contextPruning: { mode: "cache-ttl" }, ...file.agents.defaults } },
  });
  const cx = testRuntime([context], { hostConfig: resolved });
  writeFileSync(cx.host.config.path, JSON.stringify(file));
  const edits = await planSetup(cx, { flags: {}, ask: async () => "no", say() {} });
  recordSetup(cx, edits);
  for (const edit of edits) applyEdit(file, edit);
  const after = structuredClone(file.agents.defaults);
  expect(await planSetup(cx, { flags: {}, ask: async () => "no", say() {} })).toEqual([]);
  expect(JSON.stringify(await partsOf(cx, "context").doctor())).not.toMatch(/host pruning|server compaction/);
  for (const edit of planUndo(cx, resolved(), () => {})) applyEdit(file, edit);
  expect(file).toEqual(original);
  return after;
}

it("turns the host's pruning off, and undoes to the owner's value or to none", async () => {
  expect((await setUp({ model: "anthropic/claude" })).contextPruning).toEqual({ mode: "off" });
  const own = { contextPruning: { mode: "cache-ttl", ttl: "5m" } };
  expect((await setUp(own)).contextPruning).toEqual({ mode: "off", ttl: "5m" });
});

it("turns a provider's compaction off, without moving a model off Codex", async () => {
  const embedded = { agentRuntime: { id: "openclaw" } };
  const { models } = await setUp({
    model: { primary: "openai/on-codex", fallbacks: ["xai/grok"] },
    models: { "anthropic/claude": { params: { anthropicServerCompaction: true } }, "openai/gpt": embedded },
  });
  expect(models).toEqual({
    "anthropic/claude": { params: { anthropicServerCompaction: false } },
    "openai/gpt": { ...embedded, params: { responsesServerCompaction: false, responsesCompactEndpoint: false } },
    "xai/grok": { params: { responsesCompactEndpoint: false } },
  });
});
