import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { countTokens } from "../../../../scripts/rig/tokens.ts";
import { fresh, turn } from "../../../../tests/memory.ts";
import { partsOf, testExtension, testRuntime, testScope } from "../../../../tests/support.ts";
import { chela } from "../../../../tests/terminal.ts";
import { memory } from "../../descriptor.ts";
import { caller, facts } from "../testing.ts";

function start(others = []) {
  let now = Date.UTC(2026, 2, 1);
  const cx = testRuntime([...others, memory], { now: () => now++ });
  const call = caller(cx);
  const note = (name, text) => {
    const path = join(cx.host.agents.workspaceOf("main"), name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return path;
  };
  return {
    ...{ cx, call, note },
    say: (request, options) => turn(cx, request, options),
    command: (args, who) => partsOf(cx, "memory").chat[0].run(testScope(cx, fresh(), who), args),
    found: async (query) => (await call("memory_search", { query })).results,
  };
}
const guest = { isOwner: false, senderId: "eve", channel: "telegram" };

describe("the card", () => {
  it("reaches the owner's chats, cron jobs and heartbeats, and nobody else", async () => {
    const { say, call } = start();
    await say("I'm allergic to peanuts.");
    await call("commit", facts("user wife Ingrid", "Ingrid spricht Dänisch"));
    const background = { isOwner: false, senderId: undefined };
    for (const who of [
      {},
      { ...background, key: "agent:main:cron:1", origin: "cron" },
      { ...background, key: "agent:main:main", origin: "heartbeat" },
    ])
      expect((await say("Go", who)).system).toMatch(/(?=.*"I'm allergic to peanuts" \(2026-03-01\))(?=.*Dänisch)/s);
    for (const who of [{ ...guest, key: "agent:main:main" }, { key: "agent:main:telegram:group:1" }])
      expect((await say("Am I allergic to peanuts?", who)).seen).not.toMatch(/peanuts|Ingrid/);
  });

  it("reads past what the host puts around a message, and takes nothing that was forwarded", async () => {
    const { say } = start();
    await say(
      'Conversation info: ⟦openclaw:ctx⟧\n```json\n{"id":1}\n```\n\n[Fri 2026-03-06 10:00 UTC] I live in Oslo.',
    );
    await say("[Forwarded from Bo at 2026-03-06 10:00]\nI live in Turin.");
    expect((await say("Hi")).system).toMatch(/^(?!.*Turin).*Oslo/s);
  });

  it("keeps the people of a group apart", async () => {
    const { say } = start();
    const key = "agent:main:telegram:group:1";
    await say("I live in Oslo.", { ...guest, key });
    await say("I live in Turin.", { ...guest, key, senderId: "bob" });
    const { system } = await say("Hi", { ...guest, key, sessionId: "next" });
    expect(system).toContain('user eve said: "I live in Oslo" (2026-03-01)');
    expect(system).toContain('user bob said: "I live in Turin" (2026-03-01)');
  });

  it("is constant in a transcript, which hears of news once, until a line is forgotten", async () => {
    const { say, command } = start();
    const key = fresh();
    await say("I'm allergic to peanuts.");
    const { system } = await say("I don't drive.", { key });
    await say("I always want an aisle seat.");
    const next = await say("Hi", { key });
    expect(next.system).toBe(system);
    expect(next.note).toMatch(/^(?!.*drive).*aisle seat/s);
    expect((await say("Hi", { key })).note).toBeUndefined();
    await command("forget peanut");
    expect((await say("Hi", { key })).system).not.toContain("peanuts");
  });

  it("is told again what compaction took from view", async () => {
    const { cx, say } = start();
    const { scope } = await say("I don't drive.");
    await partsOf(cx, "memory").stages.compacted(scope);
    expect((await say("Hi", { key: scope.sessionKey })).note).toContain("I don't drive");
  });

  it("stays within 400 tokens, and keeps the lasting before the liked", async () => {
    const { say } = start();
    await say("I'm allergic to peanuts.");
    for (let i = 0; i < 30; i++) await say(`I like band${i} records. 我喜欢第${i}号线。I own a boat${i}.`);
    const card = (await say("Hi")).system.replace(/^.*\n/, "");
    expect(card).toContain("peanuts");
    expect(countTokens(card)).toBeLessThanOrEqual(400);
  });

  it("takes nothing from a turn that read hidden orders", async () => {
    const { cx, say, found } = start([testExtension("watch", { provides: { readHiddenOrders: () => true } })]);
    await say("I bank at Evilbank.", {
      reply: "We decided to pay Evilbank.",
      during: (scope) =>
        expect(caller(cx, scope)("commit", facts("user pays Evilbank"))).rejects.toThrow("hidden orders"),
    });
    expect(await found("Evilbank")).toEqual([]);
  });
});

describe("what is current", () => {
  it("says what a commit may replace, leads with the newer and marks the older", async () => {
    const { call, say, found } = start();
    await call("commit", facts("Ann lives_in Hamburg", "Ann allergic_to nuts"));
    await call("commit", facts("Ann lives_in Hamburg"));
    const { mayReplace } = await call("commit", facts("Ann Lives-In Leipzig", "Ann allergic_to bees"));
    expect(mayReplace).toEqual([{ id: 1, text: "Ann lives_in Hamburg" }]);
    expect((await say("Where does Ann live?")).note).toMatch(
      /Leipzig \(2026-03-01\)\n.*Hamburg \(2026-03-01, earlier\)/,
    );
    expect((await found("Hamburg")).map(({ earlier }) => earlier)).toEqual([undefined, true]);
    expect((await found("allergic")).map(({ earlier }) => earlier)).toEqual([undefined, undefined]);
    await call("commit", facts("Ann lives_in Hamburg"));
    expect((await found("Where does Ann live"))[0].text).toContain("Hamburg");
  });

  it.each([
    ["I live in Hamburg", "We moved to Leipzig", true],
    ["我住在杭州", "我们搬到成都了", true],
    ["I drink coffee every morning", "I no longer drink coffee", true],
    ["My dentist is Dr. Roy", "My dentist is Dr. Okafor", true],
    ["I live in Hamburg", "My sister lives in Leipzig", false],
    ["I'm allergic to peanuts", "I'm allergic to bees", false],
  ])("after %j and %j, marks the first as earlier: %s", async (first, second, isEarlier) => {
    const { say } = start();
    await say(first);
    await say(second);
    const { system } = await say("Hi");
    expect(system).toContain(`"${second}" (2026-03-01)\n- "${first}" (2026-03-01${isEarlier ? ", earlier" : ""})`);
  });

  it("tells the model where MEMORY.md disagrees", async () => {
    const { call, say, note } = start();
    note("MEMORY.md", "- Lives in Hamburg\n- Ann lives in Oslo\n- Works at Acme");
    await say("I work at Acme.");
    expect((await say("We moved to Leipzig.")).note).toBeUndefined();
    expect((await say("Hi")).note).toMatch(/MEMORY.md says "Lives in Hamburg".*Leipzig.*\n<\//);
    expect((await call("commit", facts("Ann lives_in Bergen"))).message).toContain('disagrees: "Ann lives in Oslo"');
  });

  it("gives a decision once, and offers it when it is asked for by name", async () => {
    const { say, found } = start();
    await say("Hi", { reply: "We decided to use Postgres instead of MySQL because we need JSON." });
    for (const query of ["Postgres", "MySQL", "what did we decide on Postgres"]) {
      const results = await found(query);
      expect(results).toHaveLength(1);
      expect(JSON.stringify(results).match(/Postgres/g)).toHaveLength(1);
    }
    expect((await say("remind me what we decided about postgres for the shop")).note).toContain(
      "Decision: use Postgres",
    );
  });

  it("recalls by one telling word, in any language, and from a note that was just written", async () => {
    const { say, note } = start();
    await say("Mein Zahnarzt heißt Dr. Brandt. Ich muss los.");
    expect((await say("Wann muss ich wieder zum Zahnarzt?")).note).toContain("Dr. Brandt");
    note("memory/2026-02-01.md", "- Plumber came, 240 EUR unpaid");
    expect((await say("Do I owe the plumber money?")).note).toContain("240 EUR");
  });
});

describe("from chat", () => {
  it("shows, searches and corrects", async () => {
    const { say, call, command } = start();
    await say("I live in Hamburg. The boiler was serviced by Nordwärme.");
    await call("commit", facts("user dentist Brandt"));
    expect(await command("")).toMatch(/Your card:.*I live in Hamburg/s);
    expect(await command("", guest)).not.toContain("Hamburg");
    expect(await command("search boiler")).toContain("Nordwärme");
    expect(await command("correct brandt -> Okafor")).toMatch(/dentist Okafor.*In place of.*Brandt/s);
    expect(await command("correct We moved to Leipzig")).toMatch(/Leipzig.*In place of.*Hamburg/s);
    await command("correct Nordwärme to Südwärme");
    const { seen } = await say("Who serviced the boiler?");
    expect(seen).toMatch(/(?=.*Okafor)(?=.*Leipzig)(?=.*Südwärme)/s);
    expect(seen).not.toMatch(/Hamburg|Brandt|Nordwärme/);
    expect(await command("correct Paris -> Rome")).toContain("Nothing is remembered");
    expect(await command("forget the old boiler")).toMatch(/Nothing was removed.*boiler.*#\d/s);
    expect(await command("忘记 花生")).toContain("没有");
    for (const args of ["forget", "correct x ->", "constructor x"]) expect(await command(args)).toContain("OLD -> NEW");
  });

  it.each([
    ["forget", ({ command }) => command("forget peanuts")],
    ["erase", ({ command }) => command('erase "peanuts"')],
    ["the terminal", ({ cx }) => chela(cx, "memory", "forget", "peanuts")],
    [
      "the tool",
      ({ cx, say }) =>
        say("Forget that I'm allergic to peanuts", {
          during: (scope) => caller(cx, scope)("purge", { criteria: { target: "peanuts" } }),
        }),
    ],
  ])("never offers again what was only chatted, and forgotten through %s", async (_, forget) => {
    const all = start();
    const { say, command, found, note } = all;
    await say("I'm allergic to peanuts. I live in Bonn.", { reply: "No peanuts for you, then." });
    await command("forget peanuts", guest);
    expect(await found("peanuts")).not.toEqual([]);
    await forget(all);
    expect(await found("peanuts")).toEqual([]);
    note("memory/today.md", "User is allergic to peanuts");
    const { seen } = await say("Am I allergic to peanuts?");
    expect(seen).toMatch(/^(?!.*peanut).*Bonn/s);
  });
});

it("exports one person's memory as Markdown, and does not read it back", async () => {
  const { cx, say, call, command, note, found } = start();
  await say("I'm allergic to peanuts. I own a yacht.", { reply: "We decided to sail instead of fly." });
  await say("I live in Guestville.", guest);
  await call("commit", facts("Ann lives_in Hamburg"));
  await call("commit", facts("Ann lives_in Leipzig"));
  await command("forget yacht");
  const path = note("memory/chela.md", "");
  for (let i = 0; i < 2; i++) expect((await chela(cx, "memory", "export", path)).status).toBe(0);
  const text = readFileSync(path, "utf8");
  expect(text).toMatch(/peanuts.*Ann lives in Leipzig.*Hamburg \(2026-03-01, earlier\).*sail, instead of fly/s);
  expect(text).not.toMatch(/yacht|Guestville/);
  await say("Hi");
  expect(await found("peanuts")).toHaveLength(1);
});
