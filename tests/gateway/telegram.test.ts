import { globSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, it } from "vitest";
import { GUEST } from "../../scripts/rig/telegram.ts";
import { call, sharedGateway } from "./shared.ts";

const gateway = await sharedGateway();
const { telegram } = gateway;
const play = (chat, message, replies) => gateway.play(chat.sessionKey, message, replies, chat);
const say = async (chat, message) => (await play(chat, message)).text;
const use = (action, params) => call("graph_memory", { action, params });
const seen = ({ requests }) => requests.flatMap(({ messages }) => messages.map(({ text }) => text)).join("\n");

it("begins a new transcript at /new, for the budget, recall and the persona", async () => {
  const chat = telegram.newTopic("renewed");
  const persona = use("persona_update", { attributes: [{ attribute: "tone", value: "like a beekeeper" }] });
  await play(chat, "The harbour crane is painted vermilion.", [persona]);
  await say(chat, "/chela budget tokenBudget 10");
  expect((await play(chat, "Still there?")).requests).toEqual([]);

  await say(chat, "/new");
  expect(await say(chat, "/chela budget")).toContain("0 of 10 tokens used in this chat");
  const turn = await play(chat, "How is the harbour crane painted?");
  expect(seen(turn)).toMatch(/<recalled-memory>.*\n.*vermilion/);
  expect(seen(turn)).toContain("tone: like a beekeeper");
});

describe("an owner's memory, on Telegram", () => {
  const SECRETS = /Quillon|Zanzibar|Obsidian|quinces/;
  const owner = telegram.dm();
  const others = {
    "a guest's direct message": telegram.dm(GUEST),
    "a group": telegram.group(),
    "a group in the main session": telegram.mainGroup(),
  };
  const question = "Where does Ingrid bank?";
  const lookUp = use("recall", { seedEntities: ["Ingrid", "Torvald"] });

  async function sweep(chats, replies) {
    for (const [name, chat] of Object.entries(chats)) {
      const turn = await play(chat, question, replies);
      expect(turn.requests.length, name).toBeGreaterThan(0);
      expect(seen(turn).match(SECRETS)?.[0], name).toBeUndefined();
    }
  }

  it("is in no one else's turn, as a note or as a tool's result, and stays in the owner's", async () => {
    const triplets = [
      { subject: "Ingrid", relation: "banks_at", object: "Quillon" },
      { subject: "Torvald", relation: "hides_in", object: "Zanzibar" },
    ];
    await gateway.play("agent:main:elsewhere", "I am allergic to quinces. Keep these.", [
      use("commit", { triplets }),
      use("observe", { items: [{ entity: "Safe", text: "Its password is kept under Obsidian", pinned: true }] }),
    ]);
    const first = await play(owner, question, [lookUp]);
    expect(seen(first)).toMatch(/<recalled-memory>.*\n- Ingrid banks_at Quillon/);
    expect(first.results[0]).toContain("Zanzibar");
    expect(seen(first)).toContain("allergic to quinces");

    await sweep(others, [lookUp]);
    const again = seen(await play(owner, "Thanks."));
    expect(again).toContain("- Ingrid banks_at Quillon");
    expect(again).toContain("Zanzibar");
  });

  it("is in no one else's ledger or archive", async () => {
    await play(owner, "Read this.", [{ text: "A long tale. ".repeat(250) }]);
    await say(owner, "/compact");
    const ledger = seen(await play(owner, "Go on."));
    expect(ledger).toMatch(/## Pinned facts\n.*Obsidian/);
    const { "a group": _apart, ...sharing } = others;
    await sweep(sharing, [call("headroom_retrieve", { query: "Ingrid banks_at Torvald hides_in" })]);
    expect(seen(await play(owner, "And on."))).toContain("Obsidian");
  });

  it("is in no answer of /chela to others, and neither is the board", async () => {
    for (const chat of [telegram.dm(GUEST), telegram.mainGroup()])
      for (const command of ["memory", "board", "board all"])
        expect(await say(chat, `/chela ${command}`)).not.toMatch(/Quillon|http/);
    expect(await say(owner, "/chela memory")).toContain("Quillon");
    expect(await say(owner, "/chela board all")).toContain("http");
    await say(owner, "/new");
  });
});

describe("/chela on Telegram", () => {
  it("serves a guest their part, the owner all of it, and a stranger nothing", async () => {
    const chat = telegram.newTopic();
    expect(await say(telegram.dm(GUEST), "/chela")).toContain("Chela is on");
    expect(await say(chat.as(GUEST), "/chela mode")).toContain("Mode: auto");
    expect(await say(chat.as(GUEST), "/chela mode plan")).toContain("Only the gateway's owner");
    expect(await say(chat, "/chela mode plan")).toContain("Mode: plan");
    expect(await say(telegram.dm(333), "/chela")).toContain("not allowed");
  });

  it("sends an answer that is too long for one message whole, in several", async () => {
    const chat = telegram.newTopic();
    const word = "x".repeat(4060);
    chat.send(`/chela board ${word}`);
    const texts = () => chat.received().map(({ text }) => text);
    await expect.poll(() => texts().join(""), { timeout: 30_000 }).toContain(`"${word}"`);
    expect(chat.received().length).toBeGreaterThan(1);
    expect(telegram.refused).toEqual([]);
  });

  it("is in the menu, where no skill is", () => {
    const skills = globSync("skills/*").map((path) => basename(path).replaceAll("-", "_"));
    expect(telegram.menu).toContain("chela");
    expect(telegram.menu.filter((name) => skills.includes(name))).toEqual([]);
  });
});
