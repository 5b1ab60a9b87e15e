import { existsSync, utimesSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { REDACTED } from "../../../core/lib/index.ts";
import { partsOf, tempDir, testExtension, testRuntime, testScope, toolOf } from "../../../tests/support.ts";
import { testTerminal } from "../../../tests/terminal.ts";
import { codegraph } from "../descriptor.ts";
import { indexers } from "./service/indexers.ts";
import { clientFor, databasePathOf } from "./service/projects.ts";
import { noteCall } from "./service/upkeep.ts";
import { writeTree } from "./testing.ts";

const SHOP = {
  "package.json": '{ "name": "shop" }',
  "src/price.ts": `/** Bulk orders get a rebate. */\nexport function discountFor(n: number) {\n  const apiKey = "sk-abcdefghij0123456789abcd";\n  return n > 50 ? 0.1 : 0;\n}\nexport function round() {}`,
  "src/cart.ts": `import { discountFor } from "./price";\nexport class Cart {\n  total() {\n    discountFor(1);\n    discountFor(2);\n  }\n}\nexport function round() {}`,
  "src/report.ts": `export function report() {\n${"  console.log('a line of the monthly report');\n".repeat(900)}}`,
  "test/cart.test.ts": 'import { Cart } from "../src/cart";\nnew Cart().total();',
};

function world({ settings, extensions = [], root = writeTree(tempDir(), SHOP) } = {}) {
  const cx = testRuntime([codegraph, ...extensions], { settings: { codegraph: settings ?? {} } });
  const clients = cx.state(indexers);
  onTestFinished(() => clients.clear());
  const local = cx.sessions.local(root);
  const ask = (name, args, scope = local) => toolOf(cx, `codegraph_${name}`).call(scope, args);
  return {
    cx,
    root,
    ask,
    agent: (facts) => testScope(cx, "agent:main:main", { workspace: root, cwd: root, project: root, ...facts }),
  };
}

it("answers the queries, and offers outlines and symbol versions", async () => {
  let stage = "normal";
  const pressure = testExtension("p", { provides: { pressure: () => [{ stage }] } });
  const { cx, root, ask, agent } = world({ extensions: [pressure] });
  expect(await cx.capability("outline")(agent(), join(root, "src/cart.ts"))).toBeUndefined();

  const callers = await ask("callers", { symbol: "discountFor", limit: 1 });
  expect(callers.details).toMatchObject({
    project: root,
    callers: [{ file: "src/cart.ts", line: 4, guess: false }],
    more: 1,
  });
  expect(callers.text).toMatch(
    /^Project: .*\n2 calls of discountFor.*\nsrc\/cart.ts:4 in Cart.total: discountFor\(1\);\n… and 1 more$/,
  );
  expect((await ask("callees", { symbol: "Cart.total" })).details.callees).toMatchObject([
    { callLine: 4 },
    { callLine: 5 },
  ]);
  expect((await ask("impact", { symbol: "discountFor" })).details.tests).toEqual(["test/cart.test.ts"]);
  expect((await ask("search", { query: "disc" })).details.results).toMatchObject([{ name: "discountFor" }]);
  expect((await ask("search", { query: '"a" OR NEAR(*' })).ok).toBe(true);
  expect((await ask("files", { path: "src" })).details.files.map(({ file }) => file)).toEqual([
    "src/cart.ts",
    "src/price.ts",
    "src/report.ts",
  ]);
  expect((await ask("node", { symbol: "round" })).text).toMatch(
    /names 2 definitions[\s\S]*src\/cart.ts:8[\s\S]*src\/price.ts:6/,
  );
  expect((await ask("node", { symbol: "round", file: join(root, "src/price.ts") })).text).toContain(
    "6\texport function round",
  );
  expect(await ask("callers", { symbol: "discount" })).toMatchObject({
    ok: false,
    text: expect.stringContaining("Similar:\ndiscountFor"),
  });

  const explored = await ask("explore", { query: "where do bulk orders get their rebate?" });
  expect(explored.details.files[0]).toBe("src/price.ts");
  expect(explored.text).toContain(`3\t  const apiKey = "${REDACTED}";`);
  const sizeOf = async (scope) => (await ask("explore", { query: "monthly report" }, scope)).text.length;
  const usual = await sizeOf(agent());
  expect(await sizeOf(agent({ windowTokens: 4000 }))).toBeLessThanOrEqual(1200);
  stage = "critical";
  expect(await sizeOf(agent({ windowTokens: 200_000 }))).toBeLessThan(usual);

  expect(await cx.capability("outline")(agent(), join(root, "src/cart.ts"))).toContain("3-6\t  total()");
  const version = (symbol) => cx.capability("symbolVersion")(root, symbol);
  const before = [await version("discountFor"), await version("Cart.total")];
  writeTree(root, {
    "src/price.ts": `\n${SHOP["src/price.ts"]}`,
    "src/cart.ts": SHOP["src/cart.ts"].replace("(2)", "(22)"),
  });
  expect([
    (await version("discountFor")) === before[0],
    (await version("Cart.total")) === before[1],
    await version("gone"),
  ]).toEqual([true, false, null]);

  // Neither the watcher nor a query is needed after the agent's own edit.
  const touch = vi.spyOn(cx.state(indexers).get(root), "touch");
  noteCall(cx, { scope: agent(), kind: "write", paths: [join(root, "src/cart.ts"), join(root, "../elsewhere.ts")] });
  noteCall(cx, { scope: agent(), kind: "shell", paths: [] });
  expect(touch.mock.calls).toEqual([[["src/cart.ts"]], []]);
});

it("follows calls across registered projects by package name", async () => {
  const root = writeTree(tempDir(), SHOP);
  const site = writeTree(tempDir(), {
    "page.ts":
      'import { Cart } from "shop";\nimport { discountFor } from "other";\nexport function show() { new Cart().total(); discountFor(); }',
  });
  const { ask } = world({ root, settings: { projects: { shop: root, site } } });
  expect((await ask("callers", { symbol: "Cart.total" })).details.otherProjects).toEqual([
    { project: site, file: "page.ts", line: 3, caller: "show" },
  ]);
  expect((await ask("callers", { symbol: "discountFor" })).details.otherProjects).toBeUndefined();
  expect((await ask("callees", { symbol: "show", project: "site" })).text).toContain(
    `Cart.total (${root}/src/cart.ts:3)`,
  );
  expect(
    (await ask("search", { query: "show", project: "all" })).details.projects.map(({ results }) => results.length),
  ).toEqual([0, 1]);
});

it("indexes a repository once, whichever way it is reached, and starts when it is first touched", async () => {
  const workspace = writeTree(tempDir(), { ".git/HEAD": "", "notes.md": "", "tool.py": "def helper(): pass" });
  const repo = writeTree(join(workspace, "shop"), { ...SHOP, ".git/HEAD": "" });
  const { cx, ask, agent } = world({ root: workspace });
  const { stages } = partsOf(cx, "codegraph");
  const read = (path) => stages.called({ scope: agent(), tool: "read", kind: "read", paths: [path], params: {} });
  await read(join(workspace, "notes.md"));
  await read(join(repo, "package.json"));
  expect([...cx.state(indexers).keys()]).toEqual([repo]);

  for (const project of [undefined, "shop", "shop/src"]) {
    const { details } = await ask("callers", { symbol: "discountFor", file: join(repo, "src/price.ts"), project });
    expect(details).toMatchObject({ project: repo, callers: [{ file: "src/cart.ts" }, {}] });
  }
  expect((await ask("explore", { query: "cart total", project: "shop/test" })).details.files).toEqual([
    "test/cart.test.ts",
  ]);
  expect((await ask("search", { query: "helper" })).details.project).toBe(workspace);
  expect(await cx.capability("symbolVersion")(workspace, "discountFor", "shop/src/price.ts")).toMatch(/^\w{16}$/);
  expect([...cx.state(indexers).keys()].sort()).toEqual([workspace, repo]);
  expect((await cx.state(indexers).get(workspace).ask("status")).details.files).toBe(1);
});

it("refuses a home directory, and whatever the host would not let the agent read", async () => {
  const { ask, agent, root } = world();
  const outside = tempDir();
  const refusal = async (project, facts) => (await ask("files", { project }, agent(facts))).text;
  expect(await refusal(homedir())).toContain("home or root directory");
  expect(await refusal("nowhere")).toContain('no folder or registered project "nowhere"');
  expect(await refusal(outside, { sandboxed: true, sandboxDir: root })).toContain("confines this agent");
  expect(await refusal("..", { sandboxed: false, workspaceOnly: true })).toContain("confines this agent");
  expect(await refusal(root, { cannotRead: true })).toContain("does not let this agent read");
});

it("indexes from the terminal, and deletes an index that has long been unused", async () => {
  const { run, cwd, stateDir } = testTerminal();
  writeTree(cwd, SHOP);
  expect(JSON.parse(run(["code", "callers", "discountFor", "--limit", "1", "--json"]).stdout)).toMatchObject({
    callers: [{ line: 4 }],
    more: 1,
  });
  const cx = testRuntime([codegraph], { stateDir });
  await partsOf(cx, "codegraph").retention.prune();
  utimesSync(databasePathOf(cx, cwd), 0, 0);
  await partsOf(cx, "codegraph").retention.prune();
  expect(existsSync(databasePathOf(cx, cwd))).toBe(false);
});

it("tells an agent how far the index is, once it has waited long enough", async () => {
  const { cx, root, ask, agent } = world();
  const client = clientFor(cx, agent(), root);
  client.ask = () => new Promise(() => {});
  Object.defineProperty(client, "progress", { value: { phase: "parsing", done: 3, total: 9 } });
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const answer = ask("files", {}, agent());
  await vi.waitFor(() => expect(vi.getTimerCount()).toBeGreaterThan(0));
  await vi.advanceTimersByTimeAsync(8000);
  expect((await answer).text).toContain("still being indexed (parsing, 3 of 9 files)");
});
