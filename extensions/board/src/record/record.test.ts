import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { answerChat } from "../../../../hosts/openclaw/hooks/chat.ts";
import { board } from "../../descriptor.ts";
import { boardApp, nodesOf, startTurn } from "../fixtures/play.ts";
import { closeInterrupted } from "../tree/upkeep.ts";
import { loseSight } from "./host-events.ts";

const lines = async (app, key) =>
  (await nodesOf(app, key)).map(
    ({ id, parentId, nodeType, status, name }) => `${id}<${parentId ?? ""} ${nodeType} ${status} ${name}`,
  );
const onDisk = (app) =>
  readdirSync(app.dataDir)
    .filter((name) => name.startsWith("chela.db"))
    .map((name) => readFileSync(join(app.dataDir, name), "latin1"))
    .join("");

it("makes nodes of tags, and follows a plan that is written again", async () => {
  const app = boardApp();
  const calling = (text) => [{ type: "text", text }, { type: "toolCall" }];
  const turn = startTurn(app).reply(
    calling("<think>Hm<action>look</action></think><plan>\n1. [~] Sand\n   - coarse\n2. Paint\n3. Gild\n</plan>"),
  );
  await turn.call("exec", { command: "sand" }, "dust", { exitCode: 2 });
  turn.reply("<plan>- [x] Sand\n  - [x] coarse\n- [ ] Paint</plan>So far.").end();
  expect(await lines(app)).toEqual([
    "t1< prompt completed Do it",
    "t2<t1 thought completed Hm",
    "t3<t2 action completed look",
    "t4<t1 sub-goal completed Sand",
    "t5<t4 sub-goal completed coarse",
    "t6<t1 sub-goal pending Paint",
    "t8<t4 action bug exec sand",
    "t9<t8 observation completed dust",
    "t10<t1 conclusion completed So far.",
  ]);
  expect((await nodesOf(app)).at(-1).joins).toEqual(["t9"]);
});

it("marks a blocked call as a bug with the verdict, and leaves nothing of a refused turn", async () => {
  const app = boardApp();
  startTurn(app, "Refused");
  const { scope } = startTurn(app);
  const risk = { score: 0.9, action: "block", reasons: ["wipes a disk"] };
  board.stages.decided(app, { id: "1", tool: "exec", params: {}, scope, risk }, { block: "No." });
  expect(await nodesOf(app)).toMatchObject([{ name: "Do it" }, { status: "bug", bugDetails: "No.", risk }]);
});

it("leaves nothing in progress after a crash, and spares a process that lives", async () => {
  const app = boardApp();
  const turn = startTurn(app);
  await turn.tool("task_update", { name: "Step", status: "in-progress" });
  await turn.call("exec", { command: "sleep 9" });
  const statuses = async () => (await nodesOf(app)).map(({ status }) => status);
  await closeInterrupted(app);
  expect(await statuses()).toEqual(["in-progress", "in-progress", "in-progress"]);
  app.db.run("UPDATE board_nodes SET writer = ?", `${process.pid}:earlier`);
  await closeInterrupted(app);
  expect(await statuses()).toEqual(["bug", "pending", "bug"]);
});

it("writes neither secrets, nor incognito chats, nor an incognito subagent to the disk", async () => {
  const app = boardApp();
  const secret = `ghp_${"a1B2".repeat(9)}`;
  const turn = startTurn(app, `${"x ".repeat(50)}${secret}`);
  await turn.call("login", { password: "hunter2-is-long", command: `use ${secret}` }, `${"y ".repeat(7990)}${secret}`);
  const incognito = startTurn(app, "whispered", "agent:main:dashboard:incognito-1").reply("whispered back");
  app.sessions.adopt("agent:main:subagent:incognito-2", turn.scope.sessionKey);
  app.sessions.adopt("agent:main:subagent:3", incognito.scope.sessionKey);
  for (const key of ["incognito-2", "3"]) startTurn(app, "whispered", `agent:main:subagent:${key}`).reply("whispered");
  expect(await answerChat(app, incognito.scope, "board")).toMatch(/no page.*whispered/s);
  expect(onDisk(app)).toContain("login");
  expect(onDisk(app)).not.toMatch(/whispered|ghp_a1|hunter2/);
});

it("shows an open plan after a change and after a compaction, and never after a reset", async () => {
  const app = boardApp();
  const turn = startTurn(app);
  expect(await turn.note()).toBeUndefined();
  const { details } = await turn.tool("task_update", { name: "Ship", steps: ["Build", "Test"] });
  expect(await turn.note()).toMatch(/FOCUS.*Do it.*Ship.*Build/s);
  expect(await turn.note()).toBeUndefined();
  await loseSight(app, "agent:main:main", "compaction");
  expect(await turn.note()).toContain("Ship");
  await turn.tool("task_update", { taskId: details.tasks[2].id, focus: true });
  expect(await app.capability("focusView")(turn.scope, 300)).toContain("FOCUS [pending] Test");
  expect(await startTurn(app, "Other", "agent:main:other").note()).toBeUndefined();
  await loseSight(app, "agent:main:main", "reset");
  expect(await app.capability("focusView")(turn.scope, 300)).toBeUndefined();
});

it("moves the view to the system prompt when asked to", async () => {
  for (const focusInSystemPrompt of [false, true]) {
    const app = boardApp({ focusInSystemPrompt });
    const turn = startTurn(app);
    await turn.tool("task_update", { name: "Ship" });
    const shown = [await board.stages.instructions(app, turn.scope), await turn.note()];
    expect(shown.map(Boolean)).toEqual([focusInSystemPrompt, !focusInSystemPrompt]);
  }
});

it("refuses bad tool calls whole, and reads no other conversation", async () => {
  const app = boardApp();
  const turn = startTurn(app).reply("private");
  for (const args of [
    {},
    { name: " " },
    { taskId: "t9" },
    { name: "a", parentId: "t9" },
    { taskId: "t2", content: "forged" },
  ])
    expect((await turn.tool("task_update", args)).ok).toBe(false);
  expect(await nodesOf(app)).toHaveLength(2);
  expect((await turn.tool("get_task_details", { taskId: "t2" })).details.task.content).toBe("private");
  expect((await startTurn(app, "", "agent:main:other").tool("get_task_details", { taskId: "t2" })).text).toContain(
    "no task",
  );
});

it("drops old finished turns, idle conversations and deleted ones", async () => {
  let now = 0;
  const app = boardApp({ maxNodes: 10 }, { now: () => now });
  startTurn(app, "Idle", "agent:main:idle").reply("x").end();
  now = 31 * 86_400_000;
  startTurn(app, "Kept").reply("<plan>Still open</plan>").end();
  for (let i = 0; i < 8; i++) startTurn(app, `Turn ${i}`).reply("x").end();
  await nodesOf(app);
  await board.prune(app);
  expect((await nodesOf(app)).filter(({ parentId }) => !parentId).map(({ name }) => name)).toEqual([
    "Kept",
    "Turn 5",
    "Turn 6",
    "Turn 7",
  ]);
  expect(await nodesOf(app, "agent:main:idle")).toEqual([]);
  await board.forget(app, "agent:main:main");
  expect(app.db.all("SELECT * FROM board_nodes")).toEqual([]);
});

it("joins a subagent that ended late to the next answer", async () => {
  const app = boardApp();
  const parent = startTurn(app).reply("Started.");
  parent.end();
  app.sessions.adopt("agent:main:subagent:1", parent.scope.sessionKey);
  startTurn(app, "Context\n\n[Subagent Task]\n\nRow\n\nBegin. Execute it.", "agent:main:subagent:1")
    .reply("Rowed.")
    .end();
  await nodesOf(app);
  startTurn(app, "Its report").reply("It rowed.");
  const nodes = await nodesOf(app);
  expect([nodes[2].name, nodes.at(-1).joins]).toEqual(["Subagent: Row", ["t4"]]);
});

it("shows a script's whole answer, not only its long strings", async () => {
  const app = boardApp();
  const { scope } = startTurn(app);
  const call = { id: "1", tool: "exec", params: {}, scope, via: "code_mode" };
  board.stages.delivered(app, { call, originals: ["long"], texts: ["long"], details: {} });
  board.stages.message(app, scope, { role: "toolResult", toolCallId: "1", content: '{"a":"long","b":2}' });
  expect((await nodesOf(app)).at(-1).content).toBe('{"a":"long","b":2}');
});

it("names a conversation after the person's last request, not after a heartbeat's", async () => {
  const app = boardApp();
  startTurn(app, "Paint the fence").reply("Done.");
  startTurn(app, "Read HEARTBEAT.md", undefined, { origin: "heartbeat" }).reply("Nothing to do.");
  expect(await nodesOf(app)).toHaveLength(4);
  expect(app.db.all("SELECT title FROM board_conversations")).toEqual([{ title: "Paint the fence" }]);
});
