import { expect, it } from "vitest";
import { createHost } from "../../../../hosts/openclaw/host.ts";
import { testRuntime } from "../../../../tests/support.ts";
import { context } from "../../descriptor.ts";
import { run } from "../fixtures/script.ts";
import { toEntries } from "../history/entries.ts";
import { newSession } from "../history/session.ts";
import { contextSettings } from "../settings.ts";
import { isCacheExpired, noteCall } from "./cache.ts";
import { limitsOf } from "./limits.ts";
import { assess } from "./pressure.ts";
import { startWatch } from "./recovery.ts";

const { tools } = createHost();
const settings = () => ({
  ...testRuntime([context]).settings.get(contextSettings),
  windowUse: "full",
  protectedRecentTurns: 0,
});

function sessionAt(overheadTokens, outputLines = 0) {
  const { content, results } = run("job", outputLines);
  const result = { role: "toolResult", toolCallId: content[0].id, ...results[0] };
  const entries = outputLines ? toEntries([{ role: "assistant", content }, result]) : [];
  return { ...newSession("key", "id"), windowTokens: 100_000, overheadTokens, entries };
}

it.each([
  [84_000, 0, "normal", 1200],
  [85_000, 0, "elevated", 1200],
  [8000, 2000, "elevated", 1200],
  [95_000, 0, "critical", 400],
  [87_000, 200, "critical", 400],
])("with %i tokens and %i lines of old output the stage is %s", (tokens, lines, stage, snipChars) => {
  expect(assess(sessionAt(tokens, lines), settings(), tools)).toMatchObject({ stage, snipChars });
});

it("is stabilizing after a compaction, and snips more under rescue bias", () => {
  const session = sessionAt(8000);
  startWatch(session.recovery, []);
  session.recovery.bias = "rescue";
  expect(assess(session, settings(), tools)).toMatchObject({ stage: "stabilizing", snipChars: 220 });
});

it("reserves a quarter of a small window at most", () => {
  expect(limitsOf(sessionAt(0), settings()).compactAt).toBe(87_000);
  expect(limitsOf({ ...sessionAt(0), windowTokens: 16_000 }, settings()).compactAt).toBe(12_000);
});

it("learns the overhead from usage, and takes only an unexplained cache miss for trouble", () => {
  const session = sessionAt(0);
  const call = (cacheRead, now) => {
    session.sentTokens = 4000;
    noteCall(session, { input: 10_000 - cacheRead, cacheRead, cacheWrite: 0, output: 5 }, now, {});
  };
  startWatch(session.recovery, []);
  call(9000, 1000);
  call(0, 3_600_000);
  expect([session.overheadTokens, session.cache.misses, session.recovery.bias]).toEqual([6000, 0, "normal"]);
  call(0, 3_601_000);
  expect([session.cache.misses, session.recovery.bias]).toEqual([1, "aggressive"]);
});

it("carries more history the less a cached token costs, whatever the window", () => {
  const stepAt = (read, write, windowTokens = 200_000) => {
    const session = { ...sessionAt(8000), windowTokens };
    session.cache.terms = { read, write, lifetimeMs: 1 };
    return Math.round(limitsOf(session, { ...settings(), windowUse: "economy" }).stepAt / 1000);
  };
  expect([stepAt(1, 1), stepAt(0.1, 1.25), stepAt(0.05, 1.25), stepAt(0.02, 1), stepAt(0, 1)]).toEqual([
    34, 42, 49, 60, 170,
  ]);
  expect(stepAt(0.1, 1.25, 1_000_000)).toBe(42);
});

it("takes the cache's lifetime from the model, unless the owner names one", () => {
  const session = { ...sessionAt(0), sentTokens: 10 };
  const cache = { read: 0.1, write: 2, lifetimeMs: 3_600_000 };
  noteCall(session, { input: 9000, cacheRead: 0, cacheWrite: 0, cache }, 1, {}, "a/one");
  const isExpired = (minutes, settings = {}, model = "a/one") =>
    isCacheExpired(session, minutes * 60_000, settings, model);
  expect([isExpired(50), isExpired(70), isExpired(50, { cacheTtlMinutes: 5 }), isExpired(1, {}, "a/two")]).toEqual([
    false,
    true,
    true,
    true,
  ]);
});
