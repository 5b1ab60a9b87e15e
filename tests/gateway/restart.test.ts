// A restart takes long, so these share one: each story yields where the gateway is killed.
// In web chat, which has the notice of a step, and several private conversations.
import { beforeAll, expect, it } from "vitest";
import { call, callHidden, sharedGateway, webSession } from "./shared.ts";
import { extendsRequest, LEDGER, read, textOf } from "./support/context.ts";
import { delegate, graph, never, node, reader, soon } from "./support/team.ts";

const gateway = await sharedGateway();

async function* compaction() {
  const session = webSession("context-32k");
  await gateway.play(session, "Rule one: never rename the harbour module.", [read("alpha", 250), read("beta", 250)]);
  await gateway.play(session, "继续读后面的文件。", [read("gamma", 250), read("delta", 250), read("omega", 250)]);
  const third = await gateway.play(session, "再读两个文件。", [read("kappa", 250), read("sigma", 250)]);
  const last = third.requests.at(-1);
  expect(third.text).toBe("Done.");
  expect(textOf(last)).toContain(LEDGER);
  expect(textOf(last)).toContain("] Rule one: never rename the harbour module.");
  expect(textOf(last)).not.toContain("alpha entry 249");
  await soon(async () =>
    expect(JSON.stringify(await gateway.chat.call("chat.history", { sessionKey: session }))).toContain("Chela 已压缩"),
  );

  await gateway.play(session, "/compact");
  // One turn later the host itself joins the unanswered command to the message after it.
  await gateway.play(session, "Good.");
  const before = await gateway.play(session, "Thanks.");
  yield;
  const { requests, results } = await gateway.play(session, "What was entry 249 of alpha?", [
    call("headroom_retrieve", { query: "alpha entry 249" }),
    callHidden("context_inspect", {}),
  ]);
  extendsRequest(requests[0], before.requests.at(-1));
  expect(textOf(requests[0])).not.toContain("Chela 已");
  expect(results[0]).toContain("alpha entry 249: the ferry leaves");
  expect(results[1]).toMatch(/of 32k tokens/);
  expect((await gateway.play(session, "/chela context details")).text).toMatch(/in a ledger of [1-9]/);

  await gateway.play(session, "/reset");
  expect(textOf((await gateway.play(session, "Hello again.")).requests[0])).not.toContain(LEDGER);
}

async function* fact() {
  const params = { triplets: [{ subject: "Ingrid", relation: "sails", object: "the Petrel" }] };
  await gateway.play(webSession(), "Note it.", [call("graph_memory", { action: "commit", params })]);
  yield;
  const { requests } = await gateway.play(webSession(), "What does Ingrid sail?");
  expect(textOf(requests[0])).toMatch(/<recalled-memory>.*\n- Ingrid sails the Petrel/);
}

async function* diamondGraph() {
  const { pid } = gateway.process;
  const seen = {};
  const middle = (name) => (turn) => {
    seen[name] = turn;
    if (gateway.process.pid !== pid) return { text: `${name} saw ${/top-\d+/.exec(turn.prompt)}` };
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
    /left \(team-worker\) working 40%.*\n.*right \(team-worker\) working 40%/,
  );
  expect(textOf(seen.top.request)).toContain("You review like a hawk.");
  expect(textOf(seen.left.request)).not.toContain("You review like a hawk.");
  if (process.platform === "linux") expect(seen.top.results[0]).toContain(String(700 * 1024));

  yield;
  expect(await run.hears(/ended: 4 completed/)).toContain("bottom got left saw top-17,right saw top-17");
  expect(run.started.toSorted()).toEqual(["bottom", "left", "left", "right", "right", "top"]);
  expect(seen.left.prompt).toMatch(/was interrupted.*40%, in left.*\nIt had called:\n- team_task/);
  expect(run.heard).toHaveLength(1);
  expect(reader.usage.totals({ rootKey: run.session, agentId: "team-worker" }).calls).toBeGreaterThanOrEqual(7);
  expect(reader.journal.read({ kind: "core.fault", subject: "team" })).toEqual([]);
}

// The team's tasks are running at the kill and go on by themselves, so they begin last and end first.
const stories = [
  [
    "runs a diamond's middle in parallel, and finishes it after kill -9 without repeating a finished task",
    diamondGraph(),
  ],
  ["recalls a fact in another session after a kill", fact()],
  [
    "compacts without a model, tells the user, keeps the prefix across a restart, and fetches a line back",
    compaction(),
  ],
];

beforeAll(async () => {
  for (const [, story] of stories.toReversed()) await story.next();
  await gateway.restart("SIGKILL");
});

it.each(stories)("%s", async (_, story) => {
  expect((await story.next()).done).toBe(true);
});
