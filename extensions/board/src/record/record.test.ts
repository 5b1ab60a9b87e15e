import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { answerChat } from "../../../../core/runtime/index.ts";
import { partsOf, testCall } from "../../../../tests/support.ts";
import { boardApp, nodesOf, startTurn } from "../fixtures/play.ts";
import { closeInterrupted } from "../tree/upkeep.ts";

const lines = async (cx, key) =>
  (await nodesOf(cx, key)).map(
    ({ id, parentId, nodeType, status, name }) => `${id}<${parentId ?? ""} ${nodeType} ${status} ${name}`,
  );
const onDisk = (cx) =>
  readdirSync(cx.dataDir)
    .filter((name) => name.startsWith("chela.db"))
    .map((name) => readFileSync(join(cx.dataDir, name), "latin1"))
    .join("");

it("makes nodes of tags, and follows a plan that is written again", async () => {
  const cx = boardApp();
  const calling = (text) => [{ type: "text", text }, { type: "toolCall" }];
  const turn = startTurn(cx).reply(
    calling("<think>Hm<action>look</action></think><plan>\n1. [~] Sand\n   - coarse\n2. Paint\n3. Gild\n</plan>"),
  );
  await turn.call("exec", { command: "sand" }, "dust", { exitCode: 2 });
  turn.reply("<plan>- [x] Sand\n  - [x] coarse\n- [ ] Paint</plan>So far.").end();
  expect(await lines(cx)).toEqual([
    "t1< prompt pending Do it",
    "t2<t1 thought completed Hm",
    "t3<t2 action completed look",
    "t4<t1 sub-goal completed Sand",
    "t5<t4 sub-goal completed coarse",
    "t6<t1 sub-goal pending Paint",
    "t8<t4 action bug exec sand",
    "t9<t8 observation bug dust",
    "t10<t1 conclusion completed So far.",
  ]);
  expect((await nodesOf(cx)).at(-1).joins).toEqual(["t9"]);
});

it("marks a blocked call as a bug with the verdict, and leaves nothing of a refused turn", async () => {
  const cx = boardApp();
  startTurn(cx, "Refused");
  const { scope } = startTurn(cx);
  const risk = { score: 0.9, action: "block", reasons: ["wipes a disk"] };
  partsOf(cx, "board").stages.decided({ id: "1", tool: "exec", params: {}, scope }, { block: "No.", risk });
  expect(await nodesOf(cx)).toMatchObject([{ name: "Do it" }, { status: "bug", bugDetails: "No.", risk }]);
});

it("leaves nothing in progress after a crash, and spares a process that lives", async () => {
  const cx = boardApp();
  const turn = startTurn(cx);
  await turn.tool("task_update", { name: "Step", status: "in-progress" });
  await turn.call("exec", { command: "sleep 9" });
  const statuses = async () => (await nodesOf(cx)).map(({ status }) => status);
  await closeInterrupted(cx);
  expect(await statuses()).toEqual(["in-progress", "in-progress", "in-progress"]);
  cx.db.run("UPDATE board_nodes SET writer = ?", `${process.pid}:earlier`);
  await closeInterrupted(cx);
  expect(await statuses()).toEqual(["bug", "pending", "bug"]);
});

it("writes neither secrets, nor incognito chats, nor an incognito subagent to the disk", async () => {
  const cx = boardApp();
  const secret = `ghp_${"a1B2".repeat(9)}`;
  const turn = startTurn(cx, `${"x ".repeat(50)}${secret}`);
  await turn.call("login", { password: "hunter2-is-long", command: `use ${secret}` }, `${"y ".repeat(7990)}${secret}`);
  const incognito = startTurn(cx, "whispered", "agent:main:dashboard:incognito-1").reply("whispered back");
  cx.sessions.adopt("agent:main:subagent:incognito-2", turn.scope.sessionKey);
  cx.sessions.adopt("agent:main:subagent:3", incognito.scope.sessionKey);
  for (const key of ["incognito-2", "3"]) startTurn(cx, "whispered", `agent:main:subagent:${key}`).reply("whispered");
  expect(await answerChat(cx, incognito.scope, "board")).toMatch(/no page.*whispered/s);
  expect(onDisk(cx)).toContain("login");
  expect(onDisk(cx)).not.toMatch(/whispered|ghp_a1|hunter2/);
});

it("shows an open plan after a change and after a compaction, and never after a reset", async () => {
  const cx = boardApp();
  const turn = startTurn(cx);
  expect(await turn.note()).toBeUndefined();
  const { details } = await turn.tool("task_update", { name: "Ship", steps: ["Build", "Test"] });
  expect(await turn.note()).toMatch(/open steps.*\n- FOCUS \[pending\] Ship.*Build/s);
  expect(await turn.note()).toBeUndefined();
  await partsOf(cx, "board").stages.compacted(turn.scope);
  expect(await turn.note()).toContain("Ship");
  await turn.tool("task_update", { taskId: details.tasks[2].id, focus: true });
  expect(await cx.capability("focusView")(turn.scope, 300)).toContain("FOCUS [pending] Test");
  expect(await startTurn(cx, "Other", "agent:main:other").note()).toBeUndefined();
  await partsOf(cx, "board").stages.transcriptEnd(turn.scope, "reset");
  expect(await cx.capability("focusView")(turn.scope, 300)).toBeUndefined();
});

it("moves the view to the system prompt when asked to", async () => {
  for (const focusInSystemPrompt of [false, true]) {
    const cx = boardApp({ focusInSystemPrompt });
    const turn = startTurn(cx);
    await turn.tool("task_update", { name: "Ship" });
    const shown = [await partsOf(cx, "board").stages.instructions(turn.scope), await turn.note()];
    expect(shown.map(Boolean)).toEqual([focusInSystemPrompt, !focusInSystemPrompt]);
  }
});

it("refuses bad tool calls whole, and reads no other conversation", async () => {
  const cx = boardApp();
  const turn = startTurn(cx).reply("private");
  for (const args of [
    {},
    { name: " " },
    { taskId: "t9" },
    { name: "a", parentId: "t9" },
    { taskId: "t2", content: "forged" },
  ])
    expect((await turn.tool("task_update", args)).ok).toBe(false);
  expect(await nodesOf(cx)).toHaveLength(2);
  expect((await turn.tool("get_task_details", { taskId: "t2" })).details.task.content).toBe("private");
  expect((await startTurn(cx, "", "agent:main:other").tool("get_task_details", { taskId: "t2" })).text).toContain(
    "no task",
  );
});

it("drops old finished turns, idle conversations and deleted ones", async () => {
  let now = 0;
  const cx = boardApp({ maxNodes: 10 }, { now: () => now });
  startTurn(cx, "Idle", "agent:main:idle").reply("x").end();
  now = 31 * 86_400_000;
  startTurn(cx, "Kept").reply("<plan>Still open</plan>").end();
  for (let i = 0; i < 8; i++) startTurn(cx, `Turn ${i}`).reply("x").end();
  await nodesOf(cx);
  await partsOf(cx, "board").retention.prune();
  expect((await nodesOf(cx)).filter(({ parentId }) => !parentId).map(({ name }) => name)).toEqual([
    "Kept",
    "Turn 5",
    "Turn 6",
    "Turn 7",
  ]);
  expect(await nodesOf(cx, "agent:main:idle")).toEqual([]);
  await partsOf(cx, "board").retention.forget("agent:main:main");
  expect(cx.db.all("SELECT * FROM board_nodes")).toEqual([]);
});

it("shows a script's whole answer, not only its long strings", async () => {
  const cx = boardApp();
  const { scope } = startTurn(cx);
  const call = { id: "1", tool: "exec", params: {}, scope, via: "code_mode" };
  partsOf(cx, "board").stages.delivered({ call, originals: ["long"], texts: ["long"], details: {} });
  partsOf(cx, "board").stages.message(scope, { role: "toolResult", toolCallId: "1", content: '{"a":"long","b":2}' });
  expect((await nodesOf(cx)).at(-1).content).toBe('{"a":"long","b":2}');
});

it("keeps a person's first request as the title, until a reset", async () => {
  const cx = boardApp();
  const title = async () => (await nodesOf(cx)) && cx.db.get("SELECT title FROM board_conversations").title;
  startTurn(cx, "Read HEARTBEAT.md", undefined, { origin: "heartbeat" }).reply("The gate is open.");
  startTurn(cx, "Paint the fence", undefined, { origin: "person" }).reply("Begun.");
  const { scope } = startTurn(cx, "go on").reply("Done.");
  expect(await title()).toBe("Paint the fence");
  await partsOf(cx, "board").stages.transcriptEnd(scope, "new");
  startTurn(cx, "Mow the lawn").reply("Done.");
  expect(await title()).toBe("Mow the lawn");
});

it("records neither a quiet heartbeat nor the host's skill reviews, and all of a heartbeat that speaks", async () => {
  const cx = boardApp();
  const beat = async (reply) => {
    const turn = startTurn(cx, "Poll", undefined, { origin: "heartbeat" });
    await turn.call("read", { path: "list" }, "nothing");
    turn.reply(reply).end();
  };
  await beat("HEARTBEAT_OK");
  cx.sessions.nameJob("7", "skill-collection-review-main");
  for (const key of ["internal-session-effects:1", "cron:7"])
    startTurn(cx, "Review", `agent:main:${key}`).reply("x").end();
  await nodesOf(cx);
  expect(cx.db.all("SELECT * FROM board_conversations")).toEqual([]);
  await beat("The gate is open.");
  expect((await nodesOf(cx)).map(({ name }) => name)).toEqual(["Poll", "read list", "nothing", "The gate is open."]);
});

it("shows the model its plan without its calls, and completes a request only with its plan", async () => {
  const cx = boardApp();
  const first = startTurn(cx, "Refit");
  await first.tool("task_update", { name: "Old", status: "completed" });
  first.end();
  const turn = startTurn(cx, "Ship it");
  const { details } = await turn.tool("task_update", { title: "Build", status: "in_progress" });
  await turn.call("exec", { command: "make" }, "no rule", { exitCode: 2 });
  turn.reply("Stuck.").end();
  const requests = async () => (await nodesOf(cx)).flatMap(({ parentId, status }) => (parentId ? [] : status));
  expect(await requests()).toEqual(["completed", "pending"]);
  expect(await startTurn(cx, "Poll", undefined, { origin: "heartbeat" }).note()).toBeUndefined();
  const next = startTurn(cx, "go on", undefined, { origin: "person" });
  expect((await next.note()).split("\n").slice(1)).toEqual(["- FOCUS [in-progress] Build (t4)"]);
  expect(await next.note()).toBeUndefined();
  const status = (details) => partsOf(cx, "board").status(next.scope, details);
  expect(await status(false)).toEqual(["Plan: 0 of 1 step finished."]);
  await next.tool("task_update", { taskId: details.taskId, status: "completed" });
  next.end();
  expect(await requests()).toEqual(["completed", "completed", "completed"]);
  expect([await status(false), await status(true)]).toEqual([[], [expect.stringContaining("1 failed")]]);
});

it("says what came of each verdict, and gives a failed command's error", async () => {
  const cx = boardApp();
  const turn = startTurn(cx);
  const { stages } = partsOf(cx, "board");
  const risk = (action, passed) => ({ score: 1, reasons: [], action, passed });
  for (const [verdict, answer] of [
    [{ risk: risk("block"), block: "No." }],
    [{ risk: risk("confirm"), block: "Wait." }],
    [{ risk: risk("block", "observed") }],
    [{ risk: risk("confirm", "approved") }],
    ...["approved", "denied", "held"].map((answer) => [{ risk: risk("confirm"), ask: {} }, answer]),
  ]) {
    const call = testCall(turn.scope, "exec", {});
    stages.decided(call, verdict);
    if (answer) stages.answered(call, answer);
  }
  await turn.call("exec", { command: "make" }, "cc a.c\na.c: no such file\n\n(Command exited with code 1)", {
    exitCode: 1,
  });
  const nodes = await nodesOf(cx);
  expect(nodes.flatMap(({ outcome }) => outcome ?? []).join(" ")).toBe(
    "blocked held observed approved approved denied held",
  );
  expect(nodes.at(-2).bugDetails).toBe("The command exited with code 1.\ncc a.c\na.c: no such file");
});

it("takes a plan from the host's plan tool, and a reply's timing from its request", async () => {
  const cx = boardApp();
  const turn = startTurn(cx);
  const { stages } = partsOf(cx, "board");
  await turn.call("update_plan", { plan: [{ step: "Sand", status: "pending" }] }, "ok");
  stages.requestSent(turn.scope, turn.scope.runId);
  stages.requestEnded(turn.scope, { runId: turn.scope.runId, ending: "answered", durationMs: 70, bytes: 900 });
  turn.reply("Planned.");
  expect((await nodesOf(cx)).slice(-2)).toMatchObject([
    { name: "Sand", plannedBy: "host" },
    { llmDiagnostics: { latencyMs: 70, rawInputLength: 900 } },
  ]);
});
