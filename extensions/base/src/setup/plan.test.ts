import { expect, it } from "vitest";
import { testApp } from "../../../../tests/support.ts";
import { REDACTED } from "../../../../core/lib/text/redact.ts";
import { applyEdit, editsFor, formatEdits } from "./host-changes.ts";
import { planSetup, planUndo, recordSetup } from "./plan.ts";

async function setUp(app, config) {
  const edits = await planSetup({ app, config });
  recordSetup(app, edits);
  for (const edit of edits) applyEdit(config, edit);
  return edits;
}

function undo(app, config) {
  const said = [];
  for (const edit of planUndo(app, config, (line) => said.push(line))) applyEdit(config, edit);
  return said;
}

const sandboxed = () => ({
  agents: { defaults: { sandbox: { mode: "all" } } },
  tools: { sandbox: { tools: { alsoAllow: ["web_fetch"] } } },
});

it("changes nothing the second time, and undoes to exactly what was there", async () => {
  const [app, config] = [testApp(), sandboxed()];
  await setUp(app, config);
  expect(config.tools.sandbox.tools.alsoAllow).toEqual(["web_fetch", "headroom_retrieve"]);
  expect(await setUp(app, config)).toEqual([]);
  undo(app, config);
  expect(config).toEqual(sandboxed());
});

it("keeps what the owner changed after setup", async () => {
  const [app, config] = [testApp(), sandboxed()];
  await setUp(app, config);
  config.tools.sandbox.tools.alsoAllow.push("mine");
  config.plugins.entries.chela.hooks.allowConversationAccess = false;
  expect(undo(app, config)).toEqual([expect.stringContaining("allowConversationAccess was changed after setup")]);
  expect(config.tools.sandbox.tools.alsoAllow).toEqual(["web_fetch", "mine"]);
});

it("hides secrets in a diff", () => {
  const edits = editsFor({ auth: { token: "old-secret" } }, [{ path: ["auth", "token"], value: "new-secret" }]);
  expect(formatEdits(edits)).toBe(`- auth.token = "${REDACTED}"\n+ auth.token = "${REDACTED}"`);
});
