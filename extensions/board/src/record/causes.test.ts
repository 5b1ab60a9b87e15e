import { expect, it } from "vitest";
import { partsOf, testCall } from "../../../../tests/support.ts";
import { boardApp, nodesOf, startTurn } from "../fixtures/play.ts";

const MAIN = "agent:main:main";
const turnOf = (cx, origin, request, facts) => startTurn(cx, request, MAIN, { origin, ...facts });

function runChild(cx) {
  cx.sessions.adopt("agent:main:subagent:1", MAIN);
  startTurn(cx, "Context\n\n[Subagent Task]\n\nRow\n\nBegin. Execute it.", "agent:main:subagent:1")
    .reply("Rowed.")
    .end();
}

async function requests(cx) {
  const nodes = await nodesOf(cx);
  const answersOf = (id) =>
    nodes.flatMap((each) => (each.parentId === id && each.nodeType === "conclusion" ? each.name : []));
  return nodes.flatMap(({ id, parentId, name, status }) =>
    parentId ? [] : [name, status, ...answersOf(id)].join(" | "),
  );
}

it("goes on with the request that waited for a subagent, though a person wrote since", async () => {
  const cx = boardApp();
  const parent = turnOf(cx, "person", "Cross the lake");
  await parent.tool("task_update", { name: "Delegate", status: "in-progress" });
  await parent.call("sessions_yield", {});
  parent.reply("", { stopReason: "aborted" }).end({ success: false });
  expect(await requests(cx)).toEqual(["Cross the lake | in-progress"]);
  runChild(cx);
  turnOf(cx, "person", "What time is it?").reply("Noon.").end();
  const woken = turnOf(cx, "agent", "[Subagent Context] All have settled.");
  await woken.tool("task_update", { taskId: "t2", status: "completed" });
  woken.reply("We are across.").end();
  expect(await requests(cx)).toEqual([
    "Cross the lake | completed | We are across.",
    "What time is it? | completed | Noon.",
  ]);
  const nodes = await nodesOf(cx);
  expect(nodes.filter(({ status }) => status !== "completed")).toEqual([]);
  expect(nodes.find(({ name }) => name === "Subagent: Row").parentId).toBe("t2");
});

it("joins a subagent that ended late to the next answer, and takes a later message for a new request", async () => {
  const cx = boardApp();
  turnOf(cx, "person", "Go").reply("Started.").end();
  runChild(cx);
  await nodesOf(cx);
  turnOf(cx, "agent", "Its report").reply("It rowed.").end();
  expect((await nodesOf(cx)).at(-1).joins).toEqual(["t4"]);
  turnOf(cx, "agent", "Another agent asks").reply("Yes.").end();
  expect(await requests(cx)).toEqual([
    "Go | completed | Started. | It rowed.",
    "Another agent asks | completed | Yes.",
  ]);
});

it("goes on with the request whose command ended, or whose held call was allowed", async () => {
  const cx = boardApp();
  const build = turnOf(cx, "person", "Build");
  await build.call("exec", { command: "make" }, "Still running", { status: "running", sessionId: "brisk-otter" });
  build.end();
  const tidy = turnOf(cx, "person", "Tidy");
  partsOf(cx, "board").stages.decided(testCall(tidy.scope, "exec", {}), {
    block: "Wait.",
    risk: { action: "confirm", reasons: [] },
  });
  tidy.end();
  turnOf(cx, "person", "Hello").end();
  turnOf(cx, "heartbeat", "Exec completed (brisk-ot, code 0)").reply("Built.").end();
  turnOf(cx, "agent", "The owner allowed it", { resumes: { isOwner: true } })
    .reply("Tidied.")
    .end();
  expect(await requests(cx)).toEqual(["Build | completed | Built.", "Tidy | completed | Tidied.", "Hello | completed"]);
});
