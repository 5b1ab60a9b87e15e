import { describe, expect, it } from "vitest";
import { compress, plan } from "../../library.ts";
import { lines, times, word } from "../fixtures/samples.ts";

async function view(content, options) {
  const faults = [];
  const observer = { onEvent: (event) => event.type === "fault" && faults.push(event.error) };
  const { compressed } = await plan(content, { ...options, observer });
  expect(faults).toEqual([]);
  return compressed;
}

const stamp = (at) => `2026-05-06T07:${10 + (at % 50)}:00Z`;

describe("a log", () => {
  it.each([
    ["a negation", (at, odd) => `probe ${word(at)} ... ${odd ? "not " : ""}ok`],
    ["Finnish", (at, odd) => `${stamp(at)} Tiedosto ${word(at)}.xml: siirto ${odd ? "keskeytyi" : "onnistui"}`],
    ["Chinese", (at, odd) => `${stamp(at)} 订单${at}同步${odd ? "中断" : "完成"}`],
    ["Korean", (at, odd) => `${stamp(at)} 파일 ${word(at)}.csv 전송 ${odd ? "거부" : "완료"}`],
    ["a word after a plain name", (at, odd) => `${stamp(at)} mailbox ${word(at)} was ${odd ? "parked" : "moved"}`],
    ["a symbol", (at, odd) => `${stamp(at)} shard ${at} ${odd ? "🔴" : "🟢"}`],
    ["a ticked line", (at, odd) => ` ✓ copy of volume ${at} is ${odd ? "partial" : "whole"}`],
    ["a code", (at, odd) => `${stamp(at)} task ${at} ended status=${odd ? 3 : 0}`],
    ["a code among several", (at, odd) => `${stamp(at)} GET /a/${at} ${odd ? 418 : [200, 201, 204, 301, 304][at % 5]}`],
    ["a constant's name", (at, odd) => `${stamp(at)} lease ${at} ${odd ? "STATE_LOST" : "STATE_HELD"}`],
    ["the end of an id", (at, odd) => `${stamp(at)} wrote out/${word(at)}.${odd ? "partial" : "done"}`],
    ["a shortfall", (at, odd) => `${stamp(at)} sent ${odd ? 450 : 300 + at} of ${300 + at} rows`],
    ["a fraction", (at, odd) => `${stamp(at)} replicas ${odd ? 1 : 2 + (at % 40)}/${2 + (at % 40)} ready`],
    ["a zero", (at, odd) => `${stamp(at)} dump ${at} holds ${odd ? 0 : 5000 + ((at * 37) % 4000)} bytes`],
    ["a duration", (at, odd) => `${stamp(at)} job ${at} took ${odd ? "03:12:00" : "00:00:01"}`],
    ["the word before a path", (at, odd) => `${odd ? "skipped" : "copied"} data/${word(at)}.bin`],
    ["a sign", (at, odd) => `${stamp(at)} till ${at} closed with ${odd ? "-" : ""}${(at * 37) % 900}.50`],
    ["a reading", (at, odd) => `${stamp(at)} rack ${at} is at ${odd ? 71 : 20 + (at % 17)}.${at % 10} degrees`],
    ["the end of a long line", (at, odd) => `${stamp(at)} ${"step ".repeat(80)}${at} ${odd ? "held" : "sent"}`],
    ["aligned columns", (at, odd) => `${word(at)}     eu-west     ${odd ? "gesperrt" : "aktiv"}`],
    ["a checksum list", (at, odd) => `backup/${word(at)}.tar: ${odd ? "ÉCHEC" : "Réussi"}`],
    ["a JSON record", (at, odd) => JSON.stringify({ at, msg: `Datei ${at} wurde ${odd ? "verworfen" : "geladen"}` })],
  ])("keeps the few lines that differ by %s", async (_name, line) => {
    for (const odd of [[211], [97, 211, 212, 340]]) {
      const content = lines(500, (at) => line(at, odd.includes(at)));
      const text = await view(content);
      for (const at of odd) expect(text.replace(/ +/g, " ")).toContain(line(at, true).replace(/ +/g, " "));
      for (const [, count] of text.matchAll(/×(\d+) like/g)) expect(+count).toBeLessThanOrEqual(500 - odd.length);
      expect(text.length).toBeLessThan(content.length * 0.7);
    }
  });

  it("counts each of two common outcomes by itself", async () => {
    const text = await view(lines(900, (at) => `${stamp(at)} task ${at} ended status=${at % 3 ? 0 : 2}`));
    expect(text).toMatch(/status=2 \[×300 like this\].*status=0 \[×600 like this\]/s);
  });

  it("keeps a script's results after its chatter", async () => {
    const results = lines(40, (at) => `recall of ${word(at)}: 0.${500 + at * 7}`);
    expect(await view(`${lines(900, (at) => `${stamp(at)} INFO read batch ${at}`)}\n${results}`)).toContain(results);
  });

  it("says so when lines that are like no other do not fit, and keeps the errors", async () => {
    const line = (at) => `${stamp(at)} ${at === 700 ? "ERROR" : "INFO"} ${times(5, (n) => word(at * 5 + n)).join(" ")}`;
    const text = await view(lines(1200, line), { maxChars: 8000 });
    expect(text).toMatch(/^\[\d+ of the folded lines are unlike any shown/);
    expect(text).toContain(line(700));
  });

  it.each(["\n", "\r"])("keeps the last of a bar's updates, parted by %j", async (end) => {
    const bar = (at) =>
      `Scoring: ${`${at}`.padStart(3)}%|${"█".repeat(at / 10).padEnd(10)}| ${at}/100 [00:09<00:03,  2.${at}it/s]`;
    const text = await view(`${times(101, bar).join(end)}\nThe score is 0.91.`);
    expect(text).toMatch(/^Scoring: 100%.*\[last of 101 updates\]\nThe score is 0.91.\n<<ccr/);
  });

  it("shows a repeated failure once, and what differs in each", async () => {
    const setup = lines(8, (at) => `        ${word(at)} = client.prepare("${word(at + 9)}")`);
    const failure = (at) =>
      `____ test_${word(at)} ____\n    def test_${word(at)}(client):\n${setup}\nE       assert ${at === 17 ? 404 : 503} == 200`;
    const text = await view(`${lines(30, failure)}\n=== 30 failed in 2s ===`, { exitCode: 1 });
    expect(text.split(setup)).toHaveLength(2);
    expect(text.match(/as in report 1/g)).toHaveLength(29);
    expect(text).toMatch(new RegExp(`def test_${word(17)}.*\n.*\nE +assert 404`));
  });
});

describe("a diff", () => {
  const file = (at, [old, now]) =>
    `diff --git a/f${at}.py b/f${at}.py\n--- a/f${at}.py\n+++ b/f${at}.py\n@@ -1,9 +1,9 @@\n${lines(8, (n) => ` keep_${n} = ${word(at)}(${n})`)}\n-${old}\n+${now}`;

  it.each([
    ["an indent", ["  ship(box) ", "  ship(box)"], ["    ship(box)", "  ship(box)"]],
    ["an order", ["cp(a, b)", "copy(a, b)"], ["cp(a, b)", "copy(b, a)"]],
    ["a setting", ["cache = false", "cache = true"], ["public = false", "public = true"]],
    ["a number", ["wait(5)", "wait(50)"], ["price(5)", "price(50)"]],
    ["a place", ["if a and b:", "if not a and b:"], ["if a and b:", "if a and not b:"]],
  ])("does not count an edit that differs by %s", async (_name, usual, odd) => {
    const text = await view(lines(12, (at) => file(at, at === 7 ? odd : usual)));
    expect(text).toContain("[this edit ×11");
    expect(text).toContain(`-${odd[0]}\n+${odd[1]}`);
  });

  it.each([
    ["plain", (at) => `${at}c${at}\n< rate ${at} = 1\n---\n> rate ${at} = 2`],
    ["context", (at) => `***************\n*** ${at} ****\n! rate ${at} = 1\n--- ${at} ----\n! rate ${at} = 2`],
  ])("passes a %s one as it is", async (_name, hunk) => {
    const content = lines(400, hunk);
    expect(await view(content, { command: "./compare", exitCode: 1 })).toBe(content);
  });
});

describe("figures over rows", () => {
  const csv = (head, row, foot = []) => [head, ...times(900, row), ...foot].join("\n");
  const usual = (at) => `${at},${["north", "south"][at % 2]},${10 + (at % 50)}`;

  it.each([
    ["thousands", csv("id,area,sum", (at) => (at === 9 ? '9,north,"1,200.50"' : usual(at))), 'sum 10.."1,200.50"'],
    [
      "decimal commas",
      csv("id;area;sum", (at) => `${at};west;${at === 9 ? "1.200" : 10 + (at % 50)},5`),
      "10,5..1.200,5",
    ],
    ["two decimal commas", csv("id;net;sum", (at) => `${at};${at % 7},5;${10 + (at % 50)},25`), "sum 10,25..59,25"],
    ["inch marks", csv("id,area,sum", (at) => (at % 100 === 9 ? `${at},pipe 3",12` : usual(at))), "[900 rows"],
    ["a subtotal", csv("id,area,sum", (at) => (at === 500 ? "Part,,17250" : usual(at))), /899 rows.*sum 10\.\.59/],
    ["a footer", csv("id,area,sum", usual, ["Exported by the shop"]), "[900 rows"],
    ["a total", csv("id,area,sum", usual, ["Summe,,31050"]), /Summe,,31050\n\[900 rows.*sum 10\.\.59/],
    [
      "empty rows",
      csv(
        "id,area,sum",
        usual,
        times(30, () => ",,"),
      ),
      "[900 rows",
    ],
    [
      "years as titles",
      csv("area,1998,1999", (at) => `${word(at % 3)},${at % 70},${at % 9}`),
      /900 rows.*1998 0\.\.69/,
    ],
    ["a repeated header", csv("id,area,sum", usual, ["id,area,sum", usual(900)]), "[901 rows"],
    [
      "spaces in cells",
      csv(
        "UNIT ID   SINCE         STATE      LAST SEEN",
        (at) => `u${1000 + at}     3 weeks ago   ${at === 9 ? "Down (4)" : "Up      "}   -`,
      ),
      "STATE Up×899 Down (4)×1; SINCE always 3 weeks ago; LAST SEEN always -",
    ],
  ])("are right with %s", async (_name, content, figure) => expect(await view(content)).toMatch(figure));

  it.each([
    [
      "a number has two readings",
      csv("id;area;sum", (at) => `${at};west;${at % 90 ? 100 + at : "4.500"}`),
      /sum \S+\.\./,
    ],
    ["units differ", csv("id,area,sum", (at) => `${at},west,${at % 90 ? `${at}ms` : "4min"}`), /sum \S+\.\./],
    [
      "dates start with the day",
      csv("id,area,date", (at) => `${at},west,${10 + (at % 19)}/0${1 + (at % 9)}/2026`),
      /date \S+\.\./,
    ],
    ["the last row may be a total", csv("id,area,sum", usual, ["900,all,30000"]), /\[\d+ rows/],
    ["a row is torn", csv("id,area,sum", (at) => (at === 400 ? "400,north,east,999" : usual(at))), /\[\d+ rows/],
  ])("are left out when %s", async (_name, content, figure) => {
    const text = await view(content);
    expect(text).toContain("<<ccr:");
    expect(text).not.toMatch(figure);
  });
});

it.each([
  ["git status", lines(90, (at) => `\tmodified:   src/${word(at)}/index.ts`)],
  ["ls -la", lines(95, (at) => `-rw-r--r--  1 ann  staff  ${1000 + at} May  6 07:10 ${word(at).repeat(8)}.txt`)],
  ["aws s3 ls", lines(120, (at) => `2026-05-06 07:10:00 store-${word(at)}`)],
  ["grep -A1 limit a.yml", lines(500, (at) => `limit:\n  size: ${at}\n--`)],
  [
    "grep -rnB1 limit .",
    lines(300, (at) => `conf/a.yml-${at * 9}-name: ${word(at)}\nconf/a.yml:${at * 9 + 1}:limit: 1\n--`),
  ],
  [
    "git log -5 --stat",
    lines(
      5,
      (at) =>
        `commit ${"abcde"[at].repeat(40)}\nAuthor: ${word(at)}\n\n${lines(60, (n) => `    Reason ${word(at * 60 + n)}`)}\n\n a.ts | ${at} +`,
    ),
  ],
])("keeps all that `%s` was asked for", async (command, content) => {
  const text = await view(content, { command });
  for (const line of content.split("\n")) expect(text).toContain(line.replace(/^conf\/a.yml.|^--$/, "").trim());
});

it("keeps every row of a file with bare returns when nothing can be stored", async () => {
  const rows = times(300, (at) => `${at},3/4/2026,${at % 100}%`);
  const { compressed } = await compress(rows.join("\r"));
  expect(compressed.split(/[\r\n]/)).toEqual(rows);
});

it.each(['div class="with-sidebar"', 'div class="sidebar"', "aside", "footer"])(
  "keeps the text in <%s>",
  async (tag) => {
    const body = lines(9, (at) => `<p title="a > b">Caf&eacute; ${word(at)} opens at 9 &frac12; if 1 < 2`);
    const text = await view(`<html><style>${"p{top:0}".repeat(400)}</style><body><${tag}>${body}</body></html>`);
    expect(text).toContain(lines(9, (at) => `Café ${word(at)} opens at 9 ½ if 1 < 2`));
  },
);

it("ends a mail's headers at the blank line, and keeps a quote that is shown nowhere else", async () => {
  const body = (at) =>
    `Received: ${at} boxes of the blue paint\nList-price: agreed with the supplier\n> Is ${word(at)} in stock, and in which sizes?`;
  const mail = (at) =>
    `From: a@example.com\nTo: b@example.com\nSubject: Paint\nX-Trace: ${"z ".repeat(150)}\n\n${body(at)}\n`;
  const text = await view(lines(8, mail));
  for (const part of times(8, body)) expect(text).toContain(part);
  expect(text).not.toContain("X-Trace");
});
