import { expect, it } from "vitest";
import { answerChat } from "../../../core/runtime/index.ts";
import { boardApp, startTurn } from "./fixtures/play.ts";

const snapshot = async (cx, { scope }) => (await answerChat(cx, scope, "board")).split("\n\n")[1].split("\n");

it.each([
  ["Build it", ["Asked: Build it", "- Failed: exec make", "- Answered: No luck"]],
  ["请帮我构建这个项目", ["请求：请帮我构建这个项目", "- 失败：exec make", "- 回复：No luck"]],
])("tells a turn in the owner's words: %s", async (request, lines) => {
  const cx = boardApp();
  const turn = startTurn(cx, request);
  await turn.call("exec", { command: "ls" }, "Makefile");
  await turn.call("exec", { command: "make" }, "no rule", { exitCode: 2 });
  await turn.reply("No luck").end();
  expect(await snapshot(cx, turn)).toEqual(lines);
});

it("keeps the request of a long turn, and counts what it leaves out", async () => {
  const cx = boardApp();
  const turn = startTurn(cx, "Build it");
  for (let i = 0; i < 20; i++) await turn.call("exec", { command: `make ${i}` }, "no rule", { exitCode: 2 });
  const lines = await snapshot(cx, turn);
  expect([lines[0], ...lines.slice(-2)]).toEqual([
    "Asked: Build it",
    "- Failed: exec make 19",
    "Earlier lines left out: 9",
  ]);
  await turn.end();
  const next = startTurn(cx, "Try again").reply("Built");
  expect(await snapshot(cx, next)).toEqual(["Asked: Try again", "- Answered: Built", "Earlier lines left out: 21"]);
});
