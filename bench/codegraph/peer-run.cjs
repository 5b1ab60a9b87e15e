// Runs on the peer's own Node: `index ROOT`, or `answer ROOT TASKS.json` on the index that it made.
const { appendFileSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");

const [mode, root, tasksPath] = process.argv.slice(2);
const { CodeGraph } = require(join(process.env.PEER_DIST, "index.js"));

const CALLERS = `SELECT s.file_path AS file, e.line FROM edges e JOIN nodes s ON s.id = e.source JOIN nodes t ON t.id = e.target
  WHERE e.kind IN ('calls', 'instantiates') AND coalesce(e.provenance, '') != 'heuristic'
    AND t.name = ? AND t.file_path = ? AND (? BETWEEN t.start_line AND t.end_line OR t.start_line IN (SELECT value FROM json_each(?)))`;

async function answer({ targets, queries, edited, addition }) {
  const graph = await CodeGraph.open(root);
  const db = new (require("node:sqlite").DatabaseSync)(join(root, ".codegraph", "codegraph.db"), { readOnly: true });
  const callers = targets.map(({ name, file, line, overloads = [] }) =>
    db.prepare(CALLERS).all(name, file, line, JSON.stringify(overloads)),
  );
  const tools = new (require(join(process.env.PEER_DIST, "mcp", "tools.js")).ToolHandler)(graph);
  const explored = [];
  for (const query of queries) {
    const { text } = (await tools.execute("codegraph_explore", { query })).content[0];
    const sections = text
      .split(/^(?=(?:#{2,4} |\*\*)`?[\w./@-]+\.\w+\b)/m)
      .filter((section) => /^\d+\t/m.test(section));
    explored.push({ chars: text.length, files: sections.map((section) => /[\w./@-]+\.\w+/.exec(section)[0]) });
  }
  const original = readFileSync(join(root, edited));
  const resyncMs = [];
  for (let i = 0; i < 5; i++) {
    appendFileSync(join(root, edited), addition.replace("NAME", `added${i}`));
    const started = performance.now();
    await graph.sync({ paths: [edited] });
    resyncMs.push(performance.now() - started);
  }
  writeFileSync(join(root, edited), original);
  return { callers, explored, resyncMs };
}

async function index() {
  const graph = await CodeGraph.init(root);
  await graph.indexAll();
  graph.close();
  return {};
}

(mode === "index" ? index() : answer(JSON.parse(readFileSync(tasksPath, "utf8")))).then((result) => {
  process.stdout.write(`${JSON.stringify(result)}\n`, () => process.exit(0));
});
