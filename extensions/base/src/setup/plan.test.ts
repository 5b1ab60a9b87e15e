import { expect, it } from "vitest";
import { REDACTED } from "../../../../core/lib/index.ts";
import { testRuntime } from "../../../../tests/support.ts";
import { applyEdit, editsFor, formatEdits } from "./host-changes.ts";
import { planSetup, planUndo, recordSetup } from "./plan.ts";

async function setUp(cx, config) {
  const edits = await planSetup(cx, { flags: {}, ask: async () => "no", say() {} });
  recordSetup(cx, edits);
  for (const edit of edits) applyEdit(config, edit);
  return edits;
}

function undo(cx, config) {
  const said = [];
  for (const edit of planUndo(cx, config, (line) => said.push(line))) applyEdit(config, edit);
  return said;
}

const sandboxed = () => ({
  agents: { defaults: { sandbox: { mode: "all" } } },
  tools: { sandbox: { tools: { alsoAllow: ["web_fetch"] } } },
});

it("changes nothing the second time, and undoes to exactly what was there", async () => {
  const config = sandboxed();
  const cx = testRuntime([], { hostConfig: () => config });
  await setUp(cx, config);
  expect(config.tools.sandbox.tools.alsoAllow).toEqual(["web_fetch", "headroom_retrieve"]);
  expect(await setUp(cx, config)).toEqual([]);
  undo(cx, config);
  expect(config).toEqual(sandboxed());
});

it("keeps what the owner changed after setup", async () => {
  const config = sandboxed();
  const cx = testRuntime([], { hostConfig: () => config });
  await setUp(cx, config);
  config.tools.sandbox.tools.alsoAllow.push("mine");
  config.plugins.entries.chela.hooks.allowConversationAccess = false;
  expect(undo(cx, config)).toEqual([expect.stringContaining("allowConversationAccess was changed after setup")]);
  expect(config.tools.sandbox.tools.alsoAllow).toEqual(["web_fetch", "mine"]);
});

it("hides secrets in a diff", () => {
  const edits = editsFor({ auth: { token: "old-secret" } }, [{ path: ["auth", "token"], value: "new-secret" }]);
  expect(formatEdits(edits)).toBe(`- auth.token = "${REDACTED}"\n+ auth.token = "${REDACTED}"`);
});
