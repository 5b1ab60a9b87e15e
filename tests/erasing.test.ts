import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { extensions } from "../bundle/extensions.ts";
import { backUp } from "../extensions/base/src/backup/backup.ts";
import { nodesOf, startTurn } from "../extensions/board/src/fixtures/play.ts";
import { findSession, openSession, saveSession } from "../extensions/context/src/history/store.ts";
import { sync } from "../extensions/context/src/history/sync.ts";
import { caller, facts } from "../extensions/memory/src/testing.ts";
import { partsOf, testRuntime, testScope } from "./support.ts";

const MAIN = "agent:main:main";
const SAID = "Remember this.\nAnn is hiding in Zanzibarville now.";
const PURGE = { mode: "hard", criteria: { subject: "Ann", relation: "hides_in" } };
const history = [
  { role: "user", content: SAID, timestamp: 1 },
  { role: "assistant", content: [{ type: "text", text: "Noted." }], timestamp: 2 },
];

async function talk(cx, key, sender) {
  const turn = startTurn(cx, SAID, key, sender);
  turn.reply("Noted.").end();
  await nodesOf(cx, key);
  await replay(cx, key, history);
  return turn;
}

async function replay(cx, key, messages) {
  const session = openSession(cx, key, "1");
  await sync(session, messages);
  await saveSession(cx, session);
}

const holders = ({ dataDir }) =>
  readdirSync(dataDir, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile() && /zanzibarvil/i.test(readFileSync(join(file.parentPath, file.name), "latin1")))
    .map(({ name }) => name);

it.each([true, false])(
  "erases a fact from every extension (enabled: %s), and names what it cannot clean",
  async (enabled) => {
    const first = testRuntime(extensions);
    const notes = join(first.host.agents.workspaceOf("main"), "MEMORY.md");
    mkdirSync(first.host.agents.workspaceOf("main"), { recursive: true });
    writeFileSync(notes, "# People\n- Bo sails.\n- Ann went to zanzibarville in May.\n");
    await caller(first)("commit", facts("Ann hides_in Zanzibarville"));
    const turn = await talk(first, MAIN);
    expect((await turn.tool("sessions_send_async", { agentId: "main", message: SAID })).ok).toBe(true);
    await partsOf(first, "memory").stages.turnEnd(turn.scope);
    backUp(first);
    first.close();

    const settings = { board: { enabled }, context: { enabled }, team: { enabled } };
    const cx = testRuntime(extensions, { stateDir: first.host.stateDir, settings });
    expect(holders(cx)).toHaveLength(2);
    expect((await caller(cx)("purge", PURGE)).warnings).toEqual([
      expect.stringContaining(`${notes}:3 still holds it`),
      expect.stringContaining(`the host's transcript of ${MAIN}`),
    ]);
    expect(holders(cx)).toEqual([]);
    expect((await nodesOf(cx))[0].content).toBe("Remember this.\n[forgotten]");
    await replay(cx, MAIN, history);
    expect(findSession(cx, MAIN).entries[0].messages[0].content).toBe("Remember this.\n[forgotten]");
  },
);

it("erases the turn that asked for it, and leaves other people's conversations alone", async () => {
  const cx = testRuntime(extensions);
  const guest = "agent:main:telegram:direct:7";
  await talk(cx, guest, { isOwner: false, channel: "telegram", senderId: "7" });
  const turn = await talk(cx, MAIN);
  const call = caller(cx, turn.scope);
  await call("commit", facts("Ann hides_in Zanzibarville"));
  expect((await call("purge", PURGE)).warnings.join()).not.toContain(guest);
  turn.reply("Zanzibarville is forgotten.");
  await partsOf(cx, "memory").stages.turnEnd(turn.scope);
  await replay(cx, MAIN, [...history, { role: "user", content: "Forget Zanzibarville", timestamp: 3 }]);
  const copiesIn = async (key) =>
    [await nodesOf(cx, key), findSession(cx, key)].map((kept) => JSON.stringify(kept).includes("Zanzibarville"));
  expect([await copiesIn(MAIN), await copiesIn(guest)]).toEqual([
    [false, false],
    [true, true],
  ]);
});

it("names the audit journal, originals and other memories, which it does not edit", async () => {
  const cx = testRuntime(extensions);
  const scope = testScope(cx);
  await caller(cx)("commit", facts("Ann hides_in 北京", "Bo visits 北京"));
  cx.journal.record(scope, { kind: "guard.call", subject: "exec", data: { summary: "echo 我在北京住" } });
  await cx.archive.put(scope, { text: "我在北京住", label: "exec", kind: "text" });
  expect((await caller(cx)("purge", PURGE)).warnings.join("\n")).toMatch(
    /archived originals.*audit journal.*other memories/s,
  );
});
