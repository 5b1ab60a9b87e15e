import { execFileSync } from "node:child_process";
import { globSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { writeTree } from "../../extensions/codegraph/src/testing.ts";
import { call, callHidden, newSession, runScript, sharedGateway } from "./shared.ts";

const gateway = await sharedGateway();
const repo = writeTree(join(gateway.home.dir, "outside-repo"), {
  "price.ts":
    "/** Bulk orders get a rebate. */\nexport function discountFor(n: number) {\n  return n > 50 ? 0.1 : 0;\n}\n",
  "AGENTS.md": "Prices are in cents.\n",
  "tax.ts": `export function taxFor(cents: number) {\n${"  cents += cents / 100; // One more percent.\n".repeat(6)}  return cents;\n}\n`,
  "cart.ts": 'import { discountFor } from "./price";\nexport const total = () => discountFor(1);\n',
});
execFileSync("git", ["init", "-q"], { cwd: repo });

/** Asks again while the index is being built, as the answer tells a model to. */
async function explore(sessionKey) {
  const replies = [
    call("read", { path: join(repo, "cart.ts") }),
    call("codegraph_explore", { query: "where is the rebate for bulk orders" }),
  ];
  const answer = (await gateway.play(sessionKey, "Look around.", replies)).results.at(-1);
  return /still being indexed|not complete yet/.test(answer) ? explore(sessionKey) : answer;
}

it("indexes the repository that the agent works in by itself, and sees the agent's own edit at once", async () => {
  const session = newSession();
  expect(await explore(session)).toContain(
    `Project: ${repo}\n## price.ts\n### discountFor (function)\n2\texport function discountFor`,
  );
  const { results } = await gateway.play(session, "Add a caller.", [
    call("write", { path: join(repo, "quote.ts"), content: 'import { discountFor as d } from "./price";\nd(9);\n' }),
    callHidden("codegraph_callers", { symbol: "discountFor" }),
  ]);
  expect(results[1]).toMatch(/quote\.ts","line":2/);
});

it("points to a repository's instructions once, and does not send source that is in view", async () => {
  const exploreTax = () => call("codegraph_explore", { query: "taxFor" });
  const { results } = await gateway.play(newSession(), "How is tax added?", [
    call("read", { path: join(repo, "tax.ts") }),
    exploreTax(),
    call("edit", { path: join(repo, "tax.ts"), edits: [{ oldText: "return cents;", newText: "return cents + 1;" }] }),
    exploreTax(),
    exploreTax(),
    runScript('return (await codegraph_references({ symbol: "discountFor" })).text;'),
  ]);
  expect(results.map((text) => text.includes(`Read ${join(repo, "AGENTS.md")}`))).toEqual([
    true,
    ...Array(5).fill(false),
  ]);
  expect(results[1]).toContain("Lines 1-9 are unchanged, and in view above.");
  expect(results[3]).toContain("8\t  return cents + 1;");
  expect(results[4]).toContain("in view above");
  expect(results[5]).toMatch(/Imports and re-exports \(2\)/);
});

it("gives a Code Mode script the whole answer as data", async () => {
  const code = `const { callers } = await codegraph_callers({ symbol: "discountFor", project: ${JSON.stringify(repo)} }); return callers[0].file + "@" + callers[0].line;`;
  expect((await gateway.play(newSession(), "Who calls it?", [runScript(code)])).results[0]).toContain("cart.ts@2");
});

it("shows a sandboxed agent its own files, and none of the workspace that is hidden from it", async () => {
  const session = newSession("boxed");
  await gateway.play(session, "Hello.");
  const [own] = globSync(join(gateway.home.stateDir, "sandboxes/workspace-*"));
  writeTree(own, { "own.ts": "export function tideInside() {}" });
  const hidden = writeTree(join(gateway.home.workspaceDir, "boxed"), { "real.ts": "export function tideOutside() {}" });
  const ask = async (project) => {
    const { results } = await gateway.play(session, "Look.", [call("codegraph_explore", { query: "tide", project })]);
    return /still being indexed|not complete yet/.test(results[0]) ? ask(project) : results[0];
  };
  const answer = await ask();
  expect(answer).toMatch(/^Project: \/workspace\n[\s\S]*tideInside/);
  expect(answer).not.toContain("tideOutside");
  expect(await ask(hidden)).toContain("confines this agent");
});
