import { expect, it } from "vitest";
import { testCall, testRuntime, testScope } from "../../../../tests/support.ts";
import { lines } from "../fixtures/script.ts";
import { indexEntries } from "../ledger/facts.ts";
import { recordTurns } from "../ledger/turns.ts";
import { debtsOf } from "../pressure/debts.ts";
import { toEntries } from "./entries.ts";
import { attachNested, noteNested } from "./nested.ts";
import { newSession } from "./session.ts";

const FILE = lines("net", 40);
const read = (path = "a.ts", text = FILE) => ["read", { path }, text];
const edit = (status) => [
  "edit",
  { path: "a.ts", edits: [{ oldText: "net line 3", newText: "mended" }] },
  "",
  { status },
];
const test = ["exec", { command: "npm test" }, "Error: torn", { exitCode: 1 }];

/** Each script is its answer and its calls. All have one id, as some models give them. */
function after(...scripts) {
  const cx = testRuntime();
  const [session, scope, { tools }] = [newSession("k", "t"), testScope(cx), cx.host];
  const messages = scripts.flatMap(([value, ...calls], i) => {
    for (const [tool, params, text, details] of calls) {
      const call = testCall(scope, tool, params, { parentId: "call_1", startedAt: i * 10 + 1 });
      noteNested(session, call, { result: { content: [{ type: "text", text }], details } });
    }
    const content = [{ type: "toolCall", id: "call1", name: "exec", arguments: { code: "…" } }];
    return [
      { role: "assistant", content, timestamp: i * 10 },
      { role: "toolResult", toolCallId: "call1", content: JSON.stringify({ value }), timestamp: i * 10 + 2 },
    ];
  });
  for (const known of [messages.slice(0, 2), messages]) {
    session.entries = [...session.entries, ...toEntries(known).slice(session.entries.length)];
    attachNested(session, tools);
  }
  indexEntries(session.ledger, session.entries, tools, scope.cwd);
  recordTurns(session.ledger, session.entries, { usual: "user", machinePrompts: {} }, tools);
  return { ...session, debts: debtsOf(session.entries, tools).map(({ kind }) => kind) };
}

it("takes a script's files, edits and errors into the ledger", () => {
  const { ledger, waiting } = after([FILE, read()], ["ok", edit(), test]);
  expect(ledger.files).toMatchObject([{ path: "a.ts", edits: 1 }]);
  expect(ledger.errors).toMatchObject([{ label: "exec: npm test", excerpt: "Error: torn" }]);
  expect(ledger.turns).toMatchObject([{ calls: 3, read: ["a.ts"], changed: ["a.ts"] }]);
  expect(waiting).toEqual([]);
});

it("keeps neither a file that the script did not show, nor a secret", () => {
  const leak = ["exec", { command: "deploy" }, "Error: bad key sk-abcdefghij0123456789abcd", { exitCode: 1 }];
  const { ledger, entries } = after([40, read(), leak]);
  expect(ledger.files).toMatchObject([{ path: "a.ts", excerpts: [] }]);
  expect(JSON.stringify(entries)).not.toMatch(/net line|abcdefghij/);
});

it.each([
  [
    "edited later",
    [
      [FILE, read()],
      ["ok", edit()],
    ],
    "staleRead",
  ],
  ["edited by the same script", [[FILE, read(), edit()]], "staleRead"],
  [
    "shown again",
    [
      [FILE, read()],
      [FILE, read()],
    ],
    "repeatedRead",
  ],
  [
    "read again, and not shown",
    [
      [FILE, read()],
      [40, read()],
    ],
    "command",
  ],
  [
    "whose edit was blocked",
    [
      [FILE, read()],
      ["no", edit("blocked")],
    ],
    "command",
  ],
  [
    "beside a file that still holds",
    [
      [FILE, read(), read("b.ts")],
      ["ok", edit()],
    ],
    "command",
  ],
])("judges a script's read %s", (_name, scripts, kind) => {
  expect(after(...scripts).debts[0]).toBe(kind);
});
