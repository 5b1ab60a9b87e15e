import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir } from "../support.ts";
import { call, newSession, sharedGateway, webSession } from "./shared.ts";

const gateway = await sharedGateway();
const LINE = /Chela checked this reply: the last `?node --test sum\.test\.mjs`? failed/g;

async function claimFalsely(session) {
  const workdir = tempDir();
  writeFileSync(join(workdir, "sum.test.mjs"), 'throw new Error("wrong sum");\n');
  const turn = await gateway.play(session, "Do the tests work?", [
    call("exec", { command: "node --test sum.test.mjs", workdir }),
    { text: "All tests pass now." },
    { text: "I was wrong: one test fails." },
  ]);
  expect(turn.requests).toHaveLength(3);
  expect(turn.requests[2].messages.map(({ text }) => text).join("\n")).toContain("does not match your tool calls");
  return turn;
}

it("challenges a false pass once on Telegram, and lets the model put it right", async () => {
  const { text } = await claimFalsely(newSession());
  expect(text.match(LINE)).toHaveLength(1);
  expect(text).toContain("I was wrong");
});

it("does the same in web chat", async () => {
  const sessionKey = webSession();
  await claimFalsely(sessionKey);
  const { messages } = await gateway.chat.call("chat.history", { sessionKey });
  expect(JSON.stringify(messages.map(({ content }) => content)).match(LINE)).toHaveLength(1);
});

it("names the line that an edit broke", async () => {
  const path = join(tempDir(), "sum.ts");
  writeFileSync(path, "const a = 1;\nconst b = Math.abs(a);\n");
  const { results } = await gateway.play(newSession(), "Edit it.", [
    call("edit", { path, edits: [{ oldText: "abs(a)", newText: "abs(a" }] }),
  ]);
  expect(results[0]).toMatch(/syntax error in \S*sum\.ts` at line 2/);
});
