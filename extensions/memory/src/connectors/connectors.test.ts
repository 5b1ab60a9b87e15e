import { rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { decodeText } from "../../../../core/lib/index.ts";
import { tempDir, testRuntime } from "../../../../tests/support.ts";
import { memory } from "../../descriptor.ts";
import { openMemory } from "../access.ts";
import { caller, facts } from "../testing.ts";
import { FORMATS, MAX_FILE_BYTES } from "./files.ts";
import { exportLines, restore } from "./portable.ts";
import { parse, syncFile } from "./sync.ts";

const SEEDED = { seed: 7, numRuns: 60 };
const word = fc.stringMatching(/^[a-zé北京]{1,8}$/);
const line = (subject, object) => JSON.stringify({ subject, relation: "has", object });
function start() {
  const cx = testRuntime([memory]);
  const [view, dir, call] = [openMemory(cx, cx.sessions.local()), tempDir(), caller(cx)];
  const sync = (name, text) => {
    if (text === undefined) rmSync(join(dir, name));
    else writeFileSync(join(dir, name), text);
    return syncFile(view, join(dir, name), "jsonl");
  };
  const objects = async () =>
    (await call("recall", { seedEntities: ["s"] })).relations.map(({ object }) => object).sort();
  return { cx, view, dir, call, sync, objects };
}

describe("reading", () => {
  it("reads Markdown by heading", () => {
    const text =
      "---\ntags: x\n---\nIntro\n\n# Ann #\n* likes\n  tea\n1. runs\n\nBob\n---\n```\n# code\n```\n| a | b |\n|---|---|";
    expect(parse(text, "markdown", "/notes.md").drafts.map(({ subject, text }) => `${subject}: ${text}`)).toEqual([
      "notes: Intro",
      "Ann: likes tea",
      "Ann: runs",
      "Bob: # code",
      "Bob: | a | b |",
    ]);
  });

  it("reports a bad line by its number, and reads the rest", () => {
    const { drafts, problems } = parse(
      `${line("a", 1)}\n{oops\n\n{"entity":"e"}\n{"entity":"e","text":"t","extra":1},`,
      "jsonl",
      "x",
    );
    expect([drafts.length, problems.map((problem) => problem.line)]).toEqual([2, [2, 4]]);
  });

  it("reads through a code fence, quoted numbers, a last comma and colour codes", () => {
    const text = '```json\n{"subject":"a","relation":"r","object":7,"confidence":"0.5",}\n```';
    expect(parse(text, "jsonl", "x")).toMatchObject({ drafts: [{ target: "7", confidence: 0.5 }], problems: [] });
    expect(parse("\x1b[32m- green\x1b[0m", "markdown", "x").drafts).toMatchObject([{ text: "green" }]);
  });

  it("reads a file the same however it was saved", async () => {
    const writers = {
      jsonl: (a, b) => line(a, b),
      markdown: (a, b) => `## ${a}\n- ${b}`,
      dotenv: (_a, b, i) => `KEY_${i}=${b}`,
    };
    const saving = fc.record({
      end: fc.constantFrom("\n", "\r\n", "\r", "  \r\n\r\n"),
      mark: fc.constantFrom("", "\ufeff"),
      encoding: fc.constantFrom("utf8", "utf16le"),
    });
    const property = fc.property(
      fc.constantFrom(...FORMATS),
      fc.array(fc.tuple(word, word), { minLength: 1 }),
      saving,
      (format, pairs, how) => {
        const text = pairs.map(([a, b], i) => writers[format](a, b, i)).join("\n");
        const mark = how.encoding === "utf16le" ? "\ufeff" : how.mark;
        const saved = decodeText(Buffer.from(mark + text.replaceAll("\n", how.end), how.encoding));
        expect(parse(text, format, "x").drafts).toHaveLength(pairs.length);
        expect(parse(saved, format, "x")).toEqual(parse(text, format, "x"));
      },
    );
    await fc.assert(property, SEEDED);
  });

  it("never throws, and names only lines that exist", async () => {
    const piece = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom("\n", "```", "# ", 'A="', "---", "{", '{"subject":', "- "),
    );
    const property = fc.property(fc.constantFrom(...FORMATS), fc.array(piece, { maxLength: 30 }), (format, pieces) => {
      const text = pieces.join("");
      return parse(text, format, "x").problems.every(
        (problem) => problem.line >= 1 && problem.line <= text.split("\n").length,
      );
    });
    await fc.assert(property, { ...SEEDED, numRuns: 300 });
  });

  it("keeps no part of a dotenv value", async () => {
    const shapes = [
      (v) => v,
      (v) => `"x\n${v}=1\n"`,
      (v) => `'${v}' # c`,
      (v) => `x\n${v}==`,
      (v) => `-----BEGIN K\n${v}=1\n-----END K`,
    ];
    const property = fc.property(fc.stringMatching(/^Zq[a-z0-9]{12}$/), fc.constantFrom(...shapes), (secret, shape) => {
      const parsed = parse(`export A = ${shape(secret)}\nB=2`, "dotenv", "/app/.env");
      expect(parsed.drafts.map(({ target }) => target)).toEqual(["A", "B"]);
      expect(JSON.stringify(parsed)).not.toContain(secret);
    });
    await fc.assert(property, SEEDED);
  });
});

describe("syncing", () => {
  it("holds exactly what two files hold, after any series of edits", async () => {
    const { sync, objects } = start();
    const held = { a: [], b: [] };
    const property = fc.asyncProperty(
      fc.constantFrom("a", "b"),
      fc.subarray(["p", "q", "r", "t"]),
      async (name, values) => {
        held[name] = values;
        await sync(name, values.map((value) => line("s", value)).join("\n"));
        expect(await objects()).toEqual([...new Set([...held.a, ...held.b])].sort());
      },
    );
    await fc.assert(property, { ...SEEDED, numRuns: 25 });
  });

  it("does not revive a corrected fact, and keeps one that was also stated when its file goes", async () => {
    const { sync, objects, call } = start();
    const text = ["old", "both", "only"].map((value) => line("s", value)).join("\n");
    await sync("a", text);
    await call("purge", { criteria: { target: "old" } });
    await call("commit", facts("s has both"));
    expect(await sync("a", text)).toMatchObject({ added: 0, unchanged: 3 });
    expect(await objects()).toEqual(["both", "only"]);
    await sync("a");
    expect(await objects()).toEqual(["both"]);
  });

  it("refuses what is too large or unreadable, and keeps what it had", async () => {
    const { sync, objects, view, dir } = start();
    expect((await sync("a", `${line("s", "kept")}\n${"[".repeat(300_000)}`)).problems[0].message).toContain(
      "longer than",
    );
    expect((await sync("a", Buffer.from([0x61, 0x0a, 0xe9, 0x20]))).error).toContain("line 2 is not valid UTF-8");
    expect((await sync("a", "name,age")).error).toContain("no line");
    truncateSync(join(dir, "a"), MAX_FILE_BYTES + 1);
    expect((await syncFile(view, join(dir, "a"), "jsonl")).error).toContain("larger than 32 MB");
    expect(await objects()).toEqual(["kept"]);
  });

  it("exports and imports everything, and a second import adds nothing", async () => {
    const { view, call, sync } = start();
    await sync("a", line("s", "filed"));
    await call("commit", facts("Ann lives_in Paris", "Ann lives_in Paris"));
    await call("purge", { mode: "supersede", criteria: { subject: "Ann" }, newRelation: { target: "Rome" } });
    await call("observe", {
      items: [{ entity: "Ann", type: "person", text: "一\n二", session: 1, ref: "r", pinned: true }],
    });
    await call("decide", { decision: "Stay", alternatives: ["Leave"] });
    await call("persona_update", { attributes: [{ attribute: "tone", value: "dry" }] });
    await call("task_node_create", { session_id: "s", turn_id: 1, summary: "x", key_facts: [] });
    const text = [...exportLines(view)].join("\n");
    const copy = start();
    expect(await restore(copy.cx, copy.view, "x", text)).toMatchObject({ added: 8, problems: [] });
    expect(await restore(copy.cx, copy.view, "x", text)).toMatchObject({ added: 0, unchanged: 8 });
    expect([...exportLines(copy.view)].join("\n")).toBe(text);
    expect(await copy.call("memory_search", { query: "Ann" })).toEqual(await call("memory_search", { query: "Ann" }));
  });
});

it.each([
  ["markdown", "more than 200000 records", "- a\n", 200_001],
  ["dotenv", "more than 10000 bad lines, such as line 1: not KEY=value", "?\n", 10_001],
  ["jsonl", "more than 10000 bad lines", "1\n", 10_001],
])("stops reading %s at %s", (format, message, line, count) => {
  expect(() => parse(line.repeat(count), format, "notes/a")).toThrow(message);
});
