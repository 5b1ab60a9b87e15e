import * as fc from "fast-check";
import { expect, it } from "vitest";
import { hashesIn } from "../../../../core/lib/index.ts";
import { lines, start, textIn } from "../fixtures/script.ts";
import { blocksOf, callsOf } from "../history/messages.ts";

const callArb = fc.record({
  tool: fc.constantFrom("read", "exec", "edit", "web_fetch"),
  size: fc.oneof(fc.nat(20), fc.nat(500)),
  extra: fc.constantFrom("", "", "image", "error", "chinese"),
});
const exchangeArb = fc.record({ calls: fc.array(callArb, { minLength: 1, maxLength: 3 }), thinks: fc.boolean() });
const turnArb = fc.record({
  exchanges: fc.array(exchangeArb, { maxLength: 4 }),
  after: fc.constantFrom("", "", "", "restart", "compact", "pause", "custom", "aborted", "shrink"),
});

function exchangeOf({ calls, thinks }, name) {
  const thinking = thinks ? [{ type: "thinking", thinking: `why ${name}`, thinkingSignature: `c2ln${name}` }] : [];
  const args = { path: "src/a.ts", command: "make", edits: [{ oldText: "a", newText: "b" }] };
  return {
    content: [
      ...thinking,
      ...calls.map(({ tool }, i) => ({ type: "toolCall", id: `${name}x${i}`, name: tool, arguments: args })),
    ],
    results: calls.map(({ size, extra }, i) => ({
      isError: extra === "error",
      content: [
        {
          type: "text",
          text: `${extra === "chinese" ? "港口🚢".repeat(size) : lines(`${name}x${i}`, size)}\nend of ${name}x${i}.`,
        },
        ...(extra === "image" ? [{ type: "image", data: "AAAA", mimeType: "image/png" }] : []),
      ],
    })),
  };
}

function expectWellFormed(request) {
  expect(["user", "compactionSummary"]).toContain(request[0].role);
  const expected = [];
  for (const message of request) {
    if (message.role === "toolResult") expect(message.toolCallId).toBe(expected.shift());
    else if (expected.length > 0) throw new Error(`${expected[0]} lost its result`);
    if (message.stopReason !== "aborted") expected.push(...callsOf(message).map(({ id }) => id));
    for (const { thinking, thinkingSignature } of blocksOf(message))
      if (thinkingSignature) expect(thinking).toBe(`why ${thinkingSignature.slice(4)}`);
  }
  expect(expected).toEqual([]);
}

it("keeps its promises over random histories and budgets", async () => {
  const optionsArb = fc.record({
    window: fc.integer({ min: 4000, max: 40_000 }),
    loads: fc.constantFrom(2, 7, Infinity),
  });
  const property = fc.asyncProperty(
    fc.array(turnArb, { minLength: 4, maxLength: 10 }),
    optionsArb,
    async (turns, options) => {
      const { host, clock, restart, seen } = start({ ...options, overhead: 1200 });
      const endings = [];
      for (const [t, { exchanges, after }] of turns.entries()) {
        const script = exchanges.map((exchange, i) => exchangeOf(exchange, `t${t}e${i}`));
        endings.push(
          ...script.flatMap(({ results }) => results.map(({ content }) => content[0].text.split("\n").at(-1))),
        );
        await host.turn(`Request number ${t}.`, [...script, { content: [{ type: "text", text: "Done." }] }]);
        const timestamp = host.transcript.at(-1).timestamp + 0.5;
        const unanswered = [{ type: "toolCall", id: `lost${t}`, name: "exec", arguments: {} }];
        if (after === "restart") restart();
        if (after === "compact") await host.compact();
        if (after === "pause") clock.now += 3_600_000;
        if (after === "custom") host.transcript.push({ role: "oracle", content: "unknown role", timestamp });
        if (after === "aborted")
          host.transcript.push({ role: "assistant", content: unanswered, stopReason: "aborted", timestamp });
        if (after === "shrink") host.options.window = Math.max(4000, host.options.window / 2);
      }
      await host.turn("The end.", [{ content: [] }]);

      const { cx, requests, engine } = host;
      requests.forEach(expectWellFormed);
      const breaks = requests.filter((request, i) => i > 0 && !textIn(request).startsWith(textIn(requests[i - 1])));
      expect(breaks.length).toBeLessThanOrEqual(engine.session.stepCount);
      const held = await Promise.all(
        (await cx.archive.list(engine.scope)).map(({ hash }) => cx.archive.get(engine.scope, hash)),
      );
      const everything = [seen(), ...held.map(({ text }) => text)].join("\n");
      for (const text of [...endings, ...turns.map((_, t) => `Request number ${t}.`)])
        expect(everything.includes(text), text).toBe(true);
      if (host.options.window >= 8000) for (const t of turns.keys()) expect(seen()).toContain(`Request number ${t}.`);
      for (const hash of hashesIn(everything)) expect((await cx.archive.get(engine.scope, hash)).state).toBe("found");
      expect(seen().isWellFormed()).toBe(true);
      expect(cx.faults.list()).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 5, endOnFailure: true, numRuns: Number(process.env.CHELA_PROPERTY_RUNS ?? 20) });
});
