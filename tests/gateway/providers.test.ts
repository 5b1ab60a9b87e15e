import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { hashesIn } from "../../core/lib/index.ts";
import { isCodeMode } from "../../scripts/rig/code-mode.ts";
import { call, newSession, sharedGateway } from "./shared.ts";
import { LEDGER, read, textOf } from "./support/context.ts";

const gateway = await sharedGateway();

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** About 3,000 tokens a file. The host would keep a larger one from the model in Code Mode. */
const readAll = (...names) => ({ toolCalls: names.flatMap((name) => read(name, 210).toolCalls) });

/** A conversation, with every request that reached its provider, the refused ones too. */
function converse(agent) {
  const [session, from] = [newSession(agent), gateway.model.requests.length];
  const requests = () => gateway.model.requests.slice(from);
  return {
    chat: gateway.routes.get(session),
    say: (message, replies) => gateway.play(session, message, replies),
    requests,
    refusals: () => requests().flatMap(({ refused, overflow }, at) => (refused && !overflow ? { at, ...refused } : [])),
  };
}

it.each([
  ["anthropic", "anthropic-messages", true],
  ["openai", "openai-responses", true],
  ["google", "google-generative-ai", true],
  ["ollama", "ollama", false],
])("has no request refused by %s through an edit, an approval, a history step and /new", async (id, api, codeMode) => {
  const { chat, say, requests, refusals } = converse(`story-${id}`);
  const dir = join(gateway.home.workspaceDir, `story-${id}`, "drafts");
  const path = join(dir, "..", "tide.txt");
  mkdirSync(dir, { recursive: true });
  for (const file of [path, join(dir, "old.txt")]) writeFileSync(file, "High tide is at six.\n");

  const first = await say("Count the jobs, and never rename the harbour.", [
    call("exec", { command: "seq -f 'INFO worker finished job %g' 1 400" }),
    call("edit", { path, edits: [{ oldText: "six", newText: "seven" }] }),
    readAll("a", "b", "c"),
  ]);
  expect([first.requests[0].api, isCodeMode(first.requests[0])]).toEqual([api, codeMode]);
  expect(hashesIn(first.results[0])).toHaveLength(1);
  expect(readFileSync(path, "utf8")).toContain("seven");

  await Promise.all([
    say("Delete the drafts.", [call("exec", { command: `rm -r ${dir}` }), readAll("d", "e")]),
    chat.press(/once/i),
  ]);
  await expect.poll(() => existsSync(dir), { timeout: 20_000 }).toBe(false);

  // The second batch overflows, so the host has the turn compacted and resumes it.
  await say("Read on.", [readAll("f", "g"), readAll("h", "i", "j", "k", "l", "m", "n", "o", "p")]);
  const last = (await say("Thanks.")).requests.at(-1);
  expect(textOf(last)).toContain(LEDGER);
  expect(textOf(last)).toContain("never rename the harbour");

  await say("/new");
  const [fresh] = (await say("May I rename the harbour?")).requests;
  await say("Good.");
  expect(textOf(fresh)).not.toContain(LEDGER);
  expect(textOf(fresh)).toMatch(/<recalled-memory>.*never rename the harbour/s);
  expect(refusals()).toEqual([]);
  if (codeMode) expect(requests().some(({ usage }) => usage.cacheRead > 0)).toBe(true);
});

it.each(["small-server", "old-server"])("plans for the real window of Ollama's %s", async (agent) => {
  gateway.model.truncating.add("old-server");
  const { say, requests } = converse(agent);
  const isCut = ({ truncated, overflow }) => truncated > 0 || overflow;
  await say("The password hint is heron.", [readAll("a", "b")]);
  await say("Next.", [readAll("c", "d", "e")]);
  await say("Next.", [readAll("f")]);
  const known = requests().length;
  expect(requests().some(isCut)).toBe(true);

  for (const name of ["g", "h"]) await say("Next.", [readAll(name)]);
  expect(requests().slice(known).filter(isCut).length).toBe(0);
  expect(textOf(requests().at(-1))).toContain("The password hint is heron.");
  expect((await say("/chela context")).text).toMatch(/of 2\d(\.\d)?k tokens/);
});

it("takes a step in mid-turn under thinking that is signed, but not bound to what came before", async () => {
  const { say, refusals } = converse("unbound-thinking");
  await say("Read these.", [readAll("a", "b", "c", "d")]);
  const { requests } = await say("And these.", [readAll("e", "f"), readAll("g", "h")]);
  expect(requests.map((request) => textOf(request).includes(LEDGER))).toEqual([false, expect.anything(), true]);
  expect(textOf(requests.at(-1))).not.toContain("Continue the current task");
  expect(refusals()).toEqual([]);
});

it("leaves no stale signature when a turn was stopped among its calls", async () => {
  const { chat, say, requests, refusals } = converse("story-anthropic");
  await say("Read these.", [readAll("a", "b", "c", "d")]);
  await say("And this.", [
    readAll("e", "f", "g"),
    read("last", 5),
    async () => {
      await gateway.chat.call("chat.abort", { sessionKey: chat.sessionKey });
      return { text: "Too late." };
    },
  ]);
  await say("Go on.");
  expect(textOf(requests().at(-1))).toContain(LEDGER);
  expect(refusals()).toEqual([]);
});

it("leaves no stale signature when the host masks what it stores, and keeps the thinking when it does not", async () => {
  const { say, refusals } = converse("story-anthropic");
  const write = (content) =>
    call("write", { path: join(gateway.home.workspaceDir, "story-anthropic", "key.js"), content });
  await say("Write it… ***now***", [write("// More… ***soon***\n"), read("dots", 5)]);
  const [next] = (await say("Again.", [write("const apiKey = await getKey();\n"), read("after", 5)])).requests;
  expect(next.messages.filter(({ thinking }) => thinking)).toHaveLength(3);
  const [last] = (await say("Use password=Zq8vLm2xTr9wKp4n for it.", [read("last", 5)])).requests;
  expect(JSON.stringify(last.messages)).toContain("apiKey = ***");
  await say("Thanks.");
  expect(refusals()).toEqual([]);
});

it("does not count the pictures that the host has dropped", async () => {
  const { say } = converse("story-ollama");
  const path = join(gateway.home.dir, "dot.png");
  writeFileSync(path, PIXEL, "base64");
  const { requests } = await say("Look.", [{ toolCalls: Array(9).fill(call("read", { path }).toolCalls[0]) }]);
  expect(requests[1].messages.filter(({ role }) => role === "toolResult")).toHaveLength(9);
  for (const word of ["One.", "Two.", "Three."]) await say(word);
  const [last] = (await say("Four.")).requests;
  expect(textOf(last)).toContain("image data removed");
  const [, used] = /([\d.]+)k of/.exec((await say("/chela context")).text);
  expect(Math.abs(used * 1000 - last.tokens)).toBeLessThan(1500);
});
