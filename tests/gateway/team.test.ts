import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it, vi } from "vitest";
import { App } from "../../core/app.ts";
import { team } from "../../extensions/team/descriptor.ts";
import { call, callHidden, newSession, sharedGateway } from "./shared.ts";

const gateway = await sharedGateway();
const reader = new App({ extensions: [team], dataDir: join(gateway.home.stateDir, "chela") });
afterAll(() => reader.close());

const soon = (check) => vi.waitFor(check, { timeout: 120_000, interval: 100 });
const never = () => new Promise(() => {});
const textOf = ({ messages }) => messages.map(({ text }) => text).join("\n");

/**
 * Has the lead make `calls`. Each task's prompt starts with a name in `agents`, whose function gets the prompt and the
 * tool results since then. `heard` collects what wakes the lead.
 */
async function delegate(calls, agents) {
  const session = newSession("team-lead");
  const run = { session, heard: [], started: [] };
  const pending = [...calls];
  gateway.model.respond = (request) => {
    const { messages } = request;
    const at = messages.findLastIndex(({ role, text }) => role === "user" && text.includes("[Team task "));
    if (at < 0) {
      if (textOf(request).includes("[Chela team]")) run.heard.push(textOf(request));
      return pending.shift() ?? { text: "Done." };
    }
    const prompt = messages[at].text;
    const name = /its result\.\]\s+(\w+)/.exec(prompt)[1];
    const since = messages.slice(at);
    if (!since.some(({ role }) => role === "assistant")) run.started.push(name);
    return agents[name]({
      prompt,
      request,
      results: since.filter(({ role }) => role === "toolResult").map(({ text }) => text),
    });
  };
  await gateway.chat.turn(session, "Get it done.");
  /** Waits for the lead to hear this, and for the turn in which it does to end. */
  run.hears = async (pattern) => {
    await soon(() => expect(run.heard.at(-1) ?? "").toMatch(pattern));
    await soon(() =>
      expect(reader.journal.read({ kind: "team.session", subject: session }).at(-1).action).toBe("idle"),
    );
    return run.heard.at(-1);
  };
  return run;
}
const node = (id, more) => ({ id, agentId: "team-worker", prompt: id, ...more });
const graph = (...tasks) => callHidden("sessions_spawn_dag", { tasks });

it("runs a diamond's middle in parallel, and finishes it after kill -9 without repeating a finished task", async () => {
  let restarted = false;
  const seen = {};
  const middle = (name) => (turn) => {
    seen[name] = turn;
    if (restarted) return { text: `${name} saw ${/top-\d+/.exec(turn.prompt)}` };
    return turn.results.length > 0
      ? never()
      : callHidden("team_task", { action: "progress", percent: 40, currentStep: `in ${name}` });
  };
  const lend = callHidden("team_agents", { action: "lend", agentId: "team-worker", profile: "team-reviewer" });
  const diamond = graph(
    node("top"),
    node("left", { dependsOn: ["top"] }),
    node("right", { dependsOn: ["top"] }),
    node("bottom", { dependsOn: ["left", "right"] }),
  );
  const run = await delegate([lend, diamond], {
    top(turn) {
      seen.top = turn;
      return turn.results.length > 0 ? { text: "top-17" } : call("exec", { command: "ulimit -d" });
    },
    left: middle("left"),
    right: middle("right"),
    bottom: ({ prompt }) => ({ text: `bottom got ${prompt.match(/\w+ saw top-17/g)}` }),
  });
  await soon(() => expect([seen.left?.results.length, seen.right?.results.length]).toEqual([1, 1]));
  expect((await gateway.chat.turn(run.session, "/chela team")).text).toMatch(
    /left team-worker running 40%.*\n.*right team-worker running 40%/,
  );
  expect(textOf(seen.top.request)).toContain("You review like a hawk.");
  expect(textOf(seen.left.request)).not.toContain("You review like a hawk.");
  if (process.platform === "linux") expect(seen.top.results[0]).toContain(String(700 * 1024));

  await gateway.halt("SIGKILL");
  restarted = true;
  await gateway.run();
  expect(await run.hears(/ended: 4 completed/)).toContain("bottom got left saw top-17,right saw top-17");
  expect(run.started.toSorted()).toEqual(["bottom", "left", "left", "right", "right", "top"]);
  expect(seen.left.prompt).toMatch(/was interrupted.*\n- team_task/);
  expect(run.heard).toHaveLength(1);
  expect(reader.usage.totals({ rootKey: run.session, agentId: "team-worker" }).calls).toBeGreaterThanOrEqual(7);
  expect(reader.journal.read({ kind: "core.fault", subject: "team" })).toEqual([]);
});

it("hands a hung agent's task to the fallback, and opens and closes its breaker", async () => {
  const task = { agentId: "team-flaky", message: "hang", retries: 0, fallbackAgent: "team-worker" };
  const after = [callHidden("sessions_send_async", task)];
  const run = await delegate(after, {
    hang: ({ prompt }) => (prompt.includes("did not finish (timed out after 8 s)") ? { text: "rescued" } : never()),
  });
  expect(await run.hears(/\(team-worker, in place of team-flaky\) completed/)).toContain("rescued");
  const breaker = () =>
    reader.journal.read({ kind: "team.breaker", subject: "team-flaky" }).map(({ action }) => action);
  expect(breaker()[0]).toBe("opened");

  const query = { to: "team-worker", type: "Query", message: "count" };
  const next = await delegate(
    [
      callHidden("sessions_send_async", { agentId: "team-flaky", message: "trial", timeout: 120 }),
      callHidden("team_message", query),
    ],
    {
      trial: () => ({ text: "recovered" }),
      count: ({ request }) => ({ text: textOf(request).includes("cannot be used") ? '{"count": 41}' : "About forty." }),
    },
  );
  await soon(() => expect(next.heard.join()).toContain("recovered"));
  await soon(() => expect(next.heard.join()).toMatch(/\{\\?"count\\?":41\}/));
  await next.hears(/completed/);
  expect(breaker()).toEqual(["opened", "closed"]);
});

it("merges two worktrees, keeps a conflicting third on its branch, and leaves the user's edits alone", async () => {
  const repo = join(gateway.home.workspaceDir, "team-repo");
  mkdirSync(repo, { recursive: true });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], {
      cwd: repo,
      encoding: "utf8",
    });
  for (const name of ["a", "b", "mine"]) writeFileSync(join(repo, name), "old\n");
  for (const args of [
    ["init", "-qb", "trunk"],
    ["add", "."],
    ["commit", "-qm", "Start"],
  ])
    git(...args);
  writeFileSync(join(repo, "mine"), "uncommitted\n");

  const allWrote = Promise.withResolvers();
  let wrote = 0;
  const edit =
    (path, content, mayEnd) =>
    async ({ results }) => {
      if (results.length === 0) return call("write", { path, content });
      if (++wrote === 3) allWrote.resolve();
      await allWrote.promise;
      if (mayEnd) await soon(mayEnd);
      return { text: "edited" };
    };
  const run = await delegate([graph(...["one", "two", "three"].map((id) => node(id, { worktree: true, repo })))], {
    one: edit("a", "from one\n"),
    two: edit("b", "from two\n"),
    three: edit("a", "from three\n", () => expect(git("show", "trunk:a")).toBe("from one\n")),
  });
  const [, branch] = /conflicts with trunk in a\. Its work is kept on branch (\S+)\./.exec(
    await run.hears(/ended: (?=.*2 completed)(?=.*1 failed)/),
  );
  expect(["a", "b", "mine"].map((name) => readFileSync(join(repo, name), "utf8"))).toEqual([
    "from one\n",
    "from two\n",
    "uncommitted\n",
  ]);
  expect(git("show", `${branch}:a`)).toBe("from three\n");
  expect(git("branch", "--format=%(refname:short)").split("\n")).toEqual([branch, "trunk", ""]);
  expect(git("status", "--porcelain")).toBe(" M mine\n");
});
