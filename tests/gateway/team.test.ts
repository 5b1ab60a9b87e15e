import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { call, callHidden, sharedGateway } from "./shared.ts";
import { textOf } from "./support/context.ts";
import { delegate, graph, never, node, reader, soon } from "./support/team.ts";

const gateway = await sharedGateway();

it("hands a hung agent's task to the fallback, and opens and closes its breaker", async () => {
  const task = { agentId: "team-flaky", message: "hang", retries: 0, fallbackAgent: "team-worker" };
  const after = [callHidden("sessions_send_async", task)];
  const run = await delegate(after, {
    hang: ({ prompt }) => (prompt.includes("did not finish (timed out after 8 s)") ? { text: "rescued" } : never()),
  });
  expect(await run.hears(/\(team-worker, in place of team-flaky\) completed/)).toContain("rescued");
  const breaker = () =>
    reader.journal.read({ kind: "team.breaker", subject: "team-flaky" }).map(({ action }) => action);
  await soon(() => expect(breaker()).toEqual(["opened", "closed"]));
});

it("fails a member that gives up or claims too much, and resumes without an id", async () => {
  let isOpen = false;
  const run = await delegate([graph(node("hotels"), node("text", { dependsOn: ["hotels"] }), node("boast"))], {
    hotels: () => ({ text: isOpen ? "Two hotels.\nBoth central." : "Sorry, I could not do this." }),
    text: () => ({ text: "Written." }),
    boast: () => ({ text: isOpen ? "Nothing to do." : "I wrote report.md." }),
  });
  expect(await run.hears(/ended: (?=.*2 failed)(?=.*1 skipped)/)).toContain("report.md was not written");
  expect(run.started).not.toContain("text");
  isOpen = true;
  await gateway.chat.turn(run.session, "/chela team resume");
  await run.hears(/3 completed/);
  expect((await gateway.chat.turn(run.session, "/chela team")).text).toMatch(
    /^hotels \(team-worker\) done, \d+ (?:s|min), \$[\d.]+: `Two hotels.`$/m,
  );
});

it("lets a member ask, be corrected as it runs, and pass its check with what it had found", async () => {
  const [isWorking, wasTold] = [Promise.withResolvers(), Promise.withResolvers()];
  const check = { command: "test -n passes" };
  const checking = [call("exec", check)];
  let answered = "";
  const run = await delegate([graph(node("writer", { check }))], {
    async writer({ prompt, request, results }) {
      if (!prompt.includes("Rome"))
        return results.length === 0 ? call("exec", { command: "expr 6000 + 789" }) : { text: "QUESTION: Which city?" };
      answered = prompt;
      isWorking.resolve();
      await wasTold.promise;
      if (!textOf(request).includes("must be in German")) return call("exec", { command: "sleep 1" });
      if (!textOf(request).includes("not done yet")) return { text: "Fertig." };
      return checking.shift() ?? { text: "Fertig und geprüft." };
    },
  });
  const say = async (words) => (await gateway.chat.turn(run.session, `/chela team ${words}`)).text;
  await run.hears(/waits for an answer: Which city\?/);
  expect(await say("")).toMatch(/writer \(team-worker\) needs an answer.*Which city/);
  await say("tell Rome");
  await isWorking.promise;
  expect(answered).toContain("→ 6789");
  expect(await say("tell the writer it must be in German")).toContain("at its next step");
  wasTold.resolve();
  expect(await run.hears(/1 completed/)).toContain("Fertig und geprüft.");
  expect(run.started).toEqual(["writer", "writer"]);
});

it("has a reply that breaks the agent's protocol repaired", async () => {
  const run = await delegate([callHidden("team_message", { to: "team-worker", type: "Query", message: "count" })], {
    count: ({ request }) => ({ text: textOf(request).includes("cannot be used") ? '{"count": 41}' : "About forty." }),
  });
  expect(await run.hears(/completed/)).toMatch(/\{\\?"count\\?":41\}/);
});

const order = { agentId: "team-worker", message: "probe" };
it.each([
  ["team-bound", callHidden("sessions_send_async", order), [false, true]],
  [
    "team-listed",
    call("exec", { code: `return await sessions_send_async(${JSON.stringify(order)});`, title: "Go" }),
    [false, false],
  ],
  ["team-lead", callHidden("sessions_send_async", order), [true, true]],
])("gives a task of %s no tool that its caller lacks", async (lead, first, expected) => {
  const [ran, wrote] = ["ran", "wrote"].map((name) => join(gateway.home.workspaceDir, `${lead}-${name}`));
  mkdirSync(gateway.home.workspaceDir, { recursive: true });
  const tries = [call("exec", { command: `touch '${ran}'` }), call("write", { path: wrote, content: "x" })];
  const run = await delegate([first], { probe: () => tries.shift() ?? { text: "tried" } }, lead);
  expect(await run.hears(/completed/)).toContain("tried");
  expect([ran, wrote].map((path) => existsSync(path))).toEqual(expected);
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
