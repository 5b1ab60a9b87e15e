// The team's real daemon and the real guard, with a function in place of the host's subagents.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { answerChat, decide } from "../core/runtime/index.ts";
import { guard } from "../extensions/guard/descriptor.ts";
import { team } from "../extensions/team/descriptor.ts";
import { liveOf } from "../extensions/team/src/gateway/team-of.ts";
import { registerEventHooks } from "../hosts/openclaw/hooks/events.ts";
import { partsOf, testCall, testRuntime, testScope, toolOf } from "./support.ts";
import { chela } from "./terminal.ts";

const soon = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 });

/** `work` plays a subagent's turn: it gets the prompt and a way to call tools, and returns the reply. */
async function gatewayWith(work) {
  const clock = { now: 1.8e12 };
  const entries = { main: { subagents: { allowAgents: ["coder"] } }, coder: {} };
  const hooks = {};
  const turns = new Map();
  const turn = async ({ sessionKey, message }) => {
    const scope = testScope(cx, sessionKey, { origin: "agent", isOwner: false });
    const call = (tool, params) => decide(cx, testCall(scope, tool, params));
    return { status: "ok", terminalReply: { disposition: "visible", text: await work(message, call) } };
  };
  const subagent = {
    async run(request) {
      const runId = crypto.randomUUID();
      turns.set(runId, turn(request));
      return { runId };
    },
    waitForRun: ({ runId }) => turns.get(runId),
  };
  const session = { getSessionEntry() {}, upsertSessionEntry() {} };
  const system = { enqueueSystemEvent() {}, requestHeartbeat() {} };
  const api = {
    runtime: { subagent, system, agent: { session, resolveAgentWorkspaceDir() {} } },
    on: (name, hook) => Object.assign(hooks, { [name]: hook }),
  };
  const cx = testRuntime([guard, team], { api, now: () => clock.now, hostConfig: () => ({ agents: { entries } }) });
  registerEventHooks(cx, api);
  onTestFinished(await partsOf(cx, "team").service());

  const use = (name, args) => toolOf(cx, name).call(testScope(cx), args);
  async function delegate(message = "Work") {
    const { taskId: id } = (await use("sessions_send_async", { agentId: "coder", message })).details;
    return soon(async () => {
      const [task] = (await use("team_task", { action: "result", id })).details.results;
      expect(task.state).toBe("completed");
      return task.result;
    });
  }
  return { cx, clock, hooks, turns, use, delegate };
}

it("copies a lent skill into the borrower's workspace for one task, and takes it away after", async () => {
  const { cx, use, delegate } = await gatewayWith((prompt) => {
    const path = /^.*SKILL\.md$/m.exec(prompt)?.[0];
    return JSON.stringify(path ? { path, script: readFileSync(join(path, "../fill.py"), "utf8") } : {});
  });
  const skill = join(cx.host.agents.workspaceOf("main"), "skills", "pdf");
  mkdirSync(skill, { recursive: true });
  writeFileSync(join(skill, "SKILL.md"), "# PDF");
  writeFileSync(join(skill, "fill.py"), "print(1)");
  await use("team_agents", { action: "lend", agentId: "coder", skill: "pdf" });

  const { path, script } = JSON.parse(await delegate());
  expect([path.startsWith(cx.host.agents.workspaceOf("coder")), script]).toEqual([true, "print(1)"]);
  expect([existsSync(path), existsSync(join(skill, "SKILL.md"))]).toEqual([false, true]);
  expect(await delegate()).toBe("{}");
});

it("binds a task by the mode of the conversation that delegated it", async () => {
  const { cx, delegate } = await gatewayWith(async (_prompt, call) => {
    const verdicts = [await call("exec", { command: "ls" }), await call("exec", { command: "touch made" })];
    return verdicts.map(({ block }) => block ?? "ran").join("\n");
  });
  await answerChat(cx, testScope(cx), "mode plan");
  expect(await delegate()).toMatch(/^ran\nChela blocked .*plan mode/);
  await answerChat(cx, testScope(cx), "mode auto");
  expect(await delegate()).toBe("ran\nran");
});

it.each([
  ["healthy", { outcome: "completed", timeToFirstByteMs: 100 }],
  ["degraded", { outcome: "completed", timeToFirstByteMs: 9000 }],
  ["unhealthy", { outcome: "error" }],
  ["healthy", { outcome: "error", failureKind: "aborted" }],
])("finds an agent %s from model calls that ended as %o, without a ping", async (health, ending) => {
  const { cx, clock, hooks, turns, delegate } = await gatewayWith(() => {
    clock.now += 10_000;
    return "done";
  });
  await delegate();
  for (let calls = 0; calls < 9; calls++) hooks.model_call_ended({ sessionKey: "agent:coder:main", ...ending });
  clock.now += 295_000;
  liveOf(cx).kick();
  await soon(async () => expect((await chela(cx, "team", "status")).stdout).toContain(`coder: health ${health},`));
  expect(turns.size).toBe(1);
});

it("keeps a task's text from steering the terminal", async () => {
  const { cx, delegate } = await gatewayWith(() => "done");
  await delegate("Clear \u001b[2J it");
  expect((await chela(cx, "team", "status")).stdout).toContain("Clear \uFFFD[2J it");
});
