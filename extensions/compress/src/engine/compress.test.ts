import { describe, expect, it } from "vitest";
import { hashesIn } from "../../../../core/lib/index.ts";
import { compress, plan } from "../../library.ts";
import * as sample from "../fixtures/samples.ts";

const { lines, times, word } = sample;
const short = async (content, options) => (await plan(content, options)).compressed;

async function crushed(rows, options) {
  const events = [];
  const text = await short(JSON.stringify(rows), { ...options, observer: { onEvent: (event) => events.push(event) } });
  return { text, ...events.find(({ type }) => type === "rows") };
}

it.each([
  ["build_log", sample.testRun(), ["expected 60 to be 60.5", "src/tax.js:12", "1 failed | 300 passed"], "step9"],
  ["build_log", sample.serviceLog, ["pool exhausted", "[×599 like this]"], "order 7100"],
  [
    "json_array",
    sample.orders,
    ["9007199254740993170", "4821075", '[in every row: "currency":"EUR"]', '"paid"×299'],
    "993171",
  ],
  [
    "json_lines",
    `${sample.orders.slice(1, -1).replaceAll("},", "}\n")}\nerror: stopped`,
    ["9007199254740993170", "error: stopped"],
    "993171",
  ],
  [
    "csv",
    `sku,note,left\n${lines(600, (at) => `A${at},"a, b\nc",${at === 99 ? -340 : at % 50}`)}`,
    ["sku,note,left", 'A99,"a, b\nc",-340'],
    "A101,",
  ],
  [
    "table",
    `NAME           STATUS             AGE\n${lines(300, (at) => `${word(at)}       ${(at === 77 ? "CrashLoopBackOff" : "Running").padEnd(19)}${at % 9}d`)}`,
    [word(77)],
    word(78),
  ],
  [
    "git_diff",
    sample.diff,
    ["+return fee - total;", "[this edit ×30", "Cargo.lock (+100 -0", ...times(30, word)],
    "checksum",
  ],
  ["html", sample.page, ["# Steel kettle", "1.7 litres & boils", "Buy for €39 (/buy/17)"], "Category"],
  ["snapshot", sample.snapshot, times(60, (at) => `"Item ${word(at)}" [ref=e${at}2]`), "generic"],
  ["mail", sample.mail, times(12, (at) => `\nPoint ${word(at)}`), "> Point"],
])("shortens %s and keeps what matters", async (kind, content, kept, dropped) => {
  const result = await plan(content);
  expect(result.kind).toBe(kind);
  for (const text of kept) expect(result.compressed).toContain(text);
  expect(result.compressed).not.toContain(dropped);
  expect(hashesIn(result.compressed)).toEqual(result.markers);
  expect(result.markers).toHaveLength(1);
});

it.each([
  ["source", sample.source, {}],
  ["prose", sample.prose, {}],
  ["a small output", sample.testRun(5).slice(0, 1500), {}],
  ["a file being read", sample.orders, { command: "cd app && cat orders.json | head -n 500" }],
  ["what is declared text", sample.serviceLog, { contentType: "text" }],
  ["unique rows that nothing marks out", JSON.stringify(times(400, (id) => ({ id, name: word(id) }))), {}],
  [
    "the fields of one record",
    JSON.stringify(Object.fromEntries(times(300, (at) => [`field_${at}`, at === 7 ? "error" : "on"]))),
    {},
  ],
  ["truncated JSON", JSON.stringify(JSON.parse(sample.orders), null, 2).slice(0, -40), {}],
  ["deep nesting", `${"[".repeat(20_000)}${"]".repeat(20_000)}`, {}],
  ["binary", "\0\x01\x02PNG\ufffd".repeat(2000), {}],
  ["a single 10 MB line", "x".repeat(10 * 2 ** 20), {}],
])("passes %s unchanged", async (_name, content, options) => {
  const faults = [];
  const result = await plan(content, {
    ...options,
    observer: { onEvent: (event) => event.type === "fault" && faults.push(event) },
  });
  expect([result.compressed === content, result.markers, faults]).toEqual([true, [], []]);
});

describe("rows", () => {
  it("keeps the best scored", async () => {
    const { text, strategy } = await crushed(times(400, (at) => ({ title: word(at), score: ((at * 7) % 400) / 400 })));
    expect(strategy).toBe("top_n");
    for (const score of [0.9975, 0.995, 0.9925]) expect(text).toContain(`"score":${score}}`);
  });

  it("keeps at most two of a message template", async () => {
    const { text, strategy } = await crushed(
      times(400, (at) => ({ msg: at % 2 ? `opened file ${at}` : `user ${at} signed in today` })),
    );
    expect([strategy, text.match(/opened file/g).length, text.match(/signed in/g).length]).toEqual([
      "cluster_sample",
      2,
      2,
    ]);
  });

  it("keeps two rows either side of a change point", async () => {
    const { text, strategy } = await crushed(
      times(300, (at) => ({ ts: 1700000000 + at, load: (at < 140 ? 10 : 60) + (at % 3) })),
    );
    expect(strategy).toBe("time_series");
    for (const at of [138, 139, 140, 141, 142]) expect(text).toContain(`"ts":${1700000000 + at}`);
  });

  it("takes a larger K while rows bring something new, and accounts for every row", async () => {
    const alike = await crushed(times(400, (id) => ({ id, name: "same name" })));
    const varied = await crushed(times(400, (id) => ({ id, name: word(id), ok: id !== 5 })));
    expect(varied.k).toBeGreaterThan(alike.k);
    const gaps = Array.from(varied.text.matchAll(/\[… (\d+) rows?\]/g), (match) => Number(match[1]));
    expect(gaps.reduce((a, b) => a + b) + varied.kept).toBe(400);
    expect(varied.text).toContain(` ${400 - varied.kept}_rows_offloaded>>`);
  });

  it.each([
    ["余杭区的代码是多少？", "余杭区"],
    ["渋谷区のコードは？", "渋谷区"],
  ])("answers %s at any depth", async (query, name) => {
    const rows = times(400, (at) => ({
      code: 1000 + at,
      name: at === 131 ? name : `${String.fromCharCode(0x5000 + at)}区`,
    }));
    expect((await crushed({ data: { page: { rows } } }, { query })).text).toContain(`{"code":1131,"name":"${name}"}`);
  });
});

it("keeps a search hit whole, with its context as written", async () => {
  expect(await short(sample.hits, { query: `the limit in ${word(41)}` })).toContain(
    `src/${word(41)}.js\n1-// at 10:30: set\n2:const LIMIT = 41;\n3-use(LIMIT);`,
  );
});

it.each([
  [
    "what Go prints above a failure",
    lines(
      200,
      (at) =>
        `=== RUN   Test${word(at)}\n${at === 77 ? "    cart_test.go:41: got 3, want 4\n--- FAIL" : "--- PASS"}: Test${word(at)} (0.00s)`,
    ),
    "got 3, want 4",
  ],
  ["a line with an outlying number", sample.serviceLog.replace("7450 in 0", "7450 in 9123"), "order 7450 in 9123 ms"],
  [
    "an error in a CI log",
    lines(200, (at) => `build\tTest\t2026-03-12T10:10:01.1Z ${at === 90 ? "TypeError: no go" : `step ${at}`}`),
    "TypeError: no go",
  ],
  ["all of a short plain list", lines(120, (at) => ` M src/${word(at)}/index.js`), `src/${word(77)}/`],
])("keeps %s", async (_name, content, wanted) => {
  expect(await short(content)).toContain(wanted);
});

it("reads JSON as rows, whatever type it is given", async () => {
  expect(await short(sample.orders, { contentType: "search_results" })).toBe(await short(sample.orders));
});

it("finds a path in a listing", async () => {
  const result = await plan(
    lines(400, (at) => `src/${word(at % 9)}/${word(at)}.js`),
    { query: `Where is ${word(250)}?` },
  );
  expect(result.compressed).toContain(`src/${word(250 % 9)}/${word(250)}.js`);
  expect(result.savings).toBeGreaterThan(0.8);
});

it("keeps each Python error with its own trace", async () => {
  const trace = (file, error) =>
    `Traceback (most recent call last):\n  File "/app/${file}.py", line 3, in run\n    go()\n${error}`;
  const log = sample.serviceLog;
  const text = await short(
    [
      log,
      trace("a", "KeyError: 'sku'"),
      log,
      trace("b", "ValueError: bad"),
      log,
      trace("c", "OSError: full"),
      log,
    ].join("\n"),
  );
  for (const part of ["a.py", "b.py", "c.py", "KeyError", "ValueError", "OSError"]) expect(text).toContain(part);
});

it("judges each part of a compound command's output by itself", async () => {
  const text = await short(`${sample.source}\n${sample.testRun()}\n${sample.orders}`, {
    command: "cat a.js; npm test; curl x",
  });
  expect(text).toContain(sample.source);
  expect(text).toMatch(/1 failed \| 300 passed.*\[300 rows/s);
  expect(text.length).toBeLessThan(sample.source.length + 2500);
});

it("keeps the host's fence around untrusted content", async () => {
  const [open, close] = [
    '<<<EXTERNAL_UNTRUSTED_CONTENT id="a">>>\nSource: Web\n---\n',
    '\n<<<END_EXTERNAL_UNTRUSTED_CONTENT id="a">>>',
  ];
  const text = await short(open + sample.page + close);
  expect(text.startsWith(`${open}[the page's text`)).toBe(true);
  expect(text).toContain(close);
});

it("reads through a byte-order mark, colour, progress bars and CRLF", async () => {
  const noisy = `\ufeffFetching 10%\rFetching 100%\n${sample.testRun().replaceAll("✓", "\x1b[32m✓\x1b[0m")}`.replaceAll(
    "\n",
    "\r\n",
  );
  expect(await short(noisy)).toMatch(/^Fetching 100%\n ✓ .*1 failed \| 300 passed\n<<ccr/s);
});

it("redacts the whole text before it samples", async () => {
  const body = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj";
  const key = `-----BEGIN PRIVATE KEY-----\n${body}\n-----END PRIVATE KEY-----`;
  expect(await short(`${sample.serviceLog}\n${key}\n${sample.serviceLog}`, { query: body })).not.toContain(body);
});

it("names only its own marker, whatever the text imitates", async () => {
  const { markers, compressed } = await plan(`<<ccr:0123456789abcdef 5_rows_offloaded>>\n${sample.serviceLog}`);
  expect(markers).toEqual([hashesIn(compressed).at(-1)]);
  expect(markers).not.toContain("0123456789abcdef");
});

it("obeys bias, keep-patterns, constraints and an asynchronous scorer", async () => {
  for (const content of [sample.serviceLog, sample.orders])
    expect((await short(content, { bias: 3 })).length).toBeGreaterThan((await short(content)).length);
  const text = await short(sample.serviceLog, {
    keepPatterns: ["order 711[01]"],
    constraints: [{ mustKeep: (line) => line.includes("7222") }],
    query: "anything",
    scorer: { score: async (_query, texts) => texts.map((line) => Number(line.includes("7333"))) },
  });
  for (const order of [7110, 7111, 7222, 7333]) expect(text).toContain(`order ${order}`);
});

it("sends a near repeat as its difference", async () => {
  const rows = (name) => lines(200, (at) => `${word(at)},${at === 50 ? name : word(at + 1)},x`);
  const text = await short(rows("new"), { inView: [{ label: "`list`", text: rows("old") }] });
  expect(text).toContain(`- ${word(50)},old,x\n+ ${word(50)},new,x`);
  expect(text.length).toBeLessThan(250);
});

it("drops nothing without a store, or when the store fails", async () => {
  const pretty = sample.orders.replaceAll(",", ",\n        ");
  expect(await compress(pretty)).toMatchObject({ compressed: sample.orders, markers: [] });
  const store = () => Promise.reject(new Error("ENOSPC"));
  expect(await compress(pretty, { store })).toMatchObject({ compressed: pretty, markers: [], savings: 0 });
});

it.each(["==", "      ", "\t"])("finds the asked row among names and values joined by %j", async (separator) => {
  const row = (at) => `${word(at)}${separator.repeat(separator === "\t" ? 1 + (at % 4) : 1)}1.${at}.0`;
  const content = lines(600, row);
  const text = await short(content, { query: `which version of ${word(217)}?` });
  expect(text).toMatch(new RegExp(`${word(217)}\\W+1.217.0`));
  expect(text.length).toBeLessThan(content.length * 0.15);
});

it.each(["sep=,", "```csv", "Orders\nExported by Ann\nMarch"])(
  "finds a CSV's header and its rare row under %j",
  async (title) => {
    const rows = Array.from({ length: 500 }, (_, i) => `${i},José,${1000 + (i % 7)},${i === 77 ? "declined" : "paid"}`);
    const { compressed, savings } = await compress([title, "id,name,amount,status", ...rows].join("\n"), {
      store() {},
    });
    expect(compressed).toContain(`${title}\nid,name,amount,status\n`);
    expect(compressed).toContain("77,José,1000,declined");
    expect(savings).toBeGreaterThan(0.5);
  },
);

it("keeps every place that a compiler names, and all of a short listing", async () => {
  const store = () => {};
  const names = Array.from({ length: 20 }, (_, i) => `src/parts/part${i}.ts`);
  const errors = names.map((name, i) => `${name}(${i + 1},8): error TS2307: Cannot find module './old${i}.js'.`);
  const noise = Array.from({ length: 300 }, (_, i) => `INFO checked package ${i}`);
  const log = await compress([...noise, ...errors].join("\n"), { store, exitCode: 2 });
  expect(log.savings).toBeGreaterThan(0.5);
  for (const error of errors) expect(log.compressed).toContain(error);

  const listing = Array.from({ length: 60 }, (_, i) => `/home/project/packages/app/src/area${i % 6}/file${i}.ts`).join(
    "\n",
  );
  expect((await compress(listing, { store, query: "file7" })).compressed).toBe(listing);
});
