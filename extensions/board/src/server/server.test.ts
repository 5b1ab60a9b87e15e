import { once } from "node:events";
import { get } from "node:http";
import { expect, it, onTestFinished, vi } from "vitest";
import { Erasure } from "../../../../core/lib/index.ts";
import { answerChat } from "../../../../core/runtime/index.ts";
import { partsOf, testExtension, testRuntime } from "../../../../tests/support.ts";
import { board } from "../../descriptor.ts";
import { boardApp, nodesOf, startTurn } from "../fixtures/play.ts";
import { setPublication } from "../tree/conversations.ts";
import { changeNow } from "../tree/writes.ts";
import { adminToken, revokeViewerKeys, viewerKey, viewerSecret } from "./keys.ts";
import { runWithGateway, startServer } from "./service.ts";

async function serve(cx = boardApp()) {
  const { url, stop } = await startServer(cx, 0);
  onTestFinished(stop);
  const token = adminToken(cx);
  const admin = async (method, node) => {
    const body = typeof node === "string" ? node : JSON.stringify({ conversationId: "c", ...node });
    const response = await fetch(`${url}/api/admin/tasks`, {
      method,
      body,
      headers: { authorization: `Bearer ${token}` },
    });
    return { code: response.status, ...(await response.json()) };
  };
  const open = async (path, headers = {}) =>
    (await once(get(`${url}${path}`, { headers, agent: false }), "response"))[0].on("error", () => {});
  const read = async (path, headers) => {
    const response = await open(path, headers);
    const seen = { text: "", code: response.statusCode, headers: response.headers };
    response.on("data", (chunk) => {
      seen.text += chunk;
    });
    if (!path.includes("/stream/")) await once(response, "end");
    return seen;
  };
  return { cx, url, admin, open, read, owner: { authorization: `Bearer ${viewerKey(viewerSecret(cx))}` } };
}
const eventually = (read) => expect.poll(read, { interval: 10, timeout: 30_000 });

it("creates, changes and deletes nodes, and refuses bad ones with the cause", async () => {
  const { admin, read, owner } = await serve();
  const created = await admin("POST", { id: "a", name: "A", status: "in-progress" });
  expect(created).toMatchObject({ code: 201, parentId: null, nodeType: "sub-goal" });
  await admin("POST", { id: "b", name: "B", parentId: "a" });
  await admin("POST", { id: "end", name: "End", nodeType: "conclusion", joins: ["b"] });
  for (const [method, node, code, error] of [
    ["POST", { id: "a", name: "A" }, 409, /exists/],
    ["POST", { name: "X", parentId: "nope" }, 400, /Unknown parent "nope"/],
    ["POST", { id: "x", name: "X", parentId: "x" }, 400, /cycle/],
    ["PUT", { id: "a", parentId: "b" }, 400, /cycle/],
    ["PUT", { id: "a", parentId: "end" }, 400, /cycle/],
    ["PUT", { id: "a", status: "done" }, 400, /status: Expected one of/],
    ["PUT", { id: "a", colour: "red" }, 400, /colour/],
    ["DELETE", { conversationId: "other", id: "a" }, 404, /No node/],
    ["POST", "{", 400, /not JSON/],
    ["POST", { name: "x".repeat(300_000) }, 413, /over/],
  ])
    expect(await admin(method, node)).toEqual({ code, error: expect.stringMatching(error) });
  expect(
    (await admin("PUT", { ...created, code: undefined, status: "completed" })).timestamps.completed,
  ).toBeGreaterThan(0);
  expect(await admin("DELETE", { id: "a" })).toEqual({ code: 200, deleted: 2 });
  expect(JSON.parse((await read("/api/public/tasks/c", owner)).text).tasks).toMatchObject([{ id: "end", joins: [] }]);
  expect(JSON.parse((await read("/api/public/conversations", owner)).text).conversations).toHaveLength(1);
});

it("takes the admin token from the environment", async () => {
  vi.stubEnv("CHELA_BOARD_TOKEN", "chosen");
  onTestFinished(() => vi.unstubAllEnvs());
  const { cx, admin } = await serve();
  expect([adminToken(cx), (await admin("POST", { name: "A" })).code]).toEqual(["chosen", 201]);
});

it("publishes without output and thinking unless they are included, and unpublishing ends open streams", async () => {
  const { cx, read } = await serve();
  const turn = startTurn(cx);
  await turn.call("exec", { command: "ls" }, "OUTPUT", { status: "error" });
  turn.reply(`<think>THINKING</think>Answer: http://127.0.0.1/#c=1&k=${"KEY".repeat(9)}`);
  const [{ conversationId: id }] = await nodesOf(cx);
  const everything = async () => {
    const stream = await read(`/api/public/stream/${id}`);
    await eventually(() => stream.text).toContain("Answer");
    const paths = ["conversations", `tasks/${id}`, `tasks/${id}/t2`, `tasks/${id}/t3`, `tasks/${id}/t4`];
    const pages = await Promise.all(paths.map((path) => read(`/api/public/${path}`)));
    const words = [stream, ...pages].flatMap(({ text }) => text.match(/OUTPUT|THINKING|KEY|agent:main/g) ?? []);
    return { stream, words: [...new Set(words)] };
  };
  await setPublication(cx.db, id, { published: true, thinking: true });
  expect((await everything()).words).toEqual(["THINKING"]);
  await setPublication(cx.db, id, { published: true, output: true });
  expect((await everything()).words).toEqual(["OUTPUT"]);
  await setPublication(cx.db, id, { published: true });
  const { stream, words } = await everything();
  expect(words).toEqual([]);
  await setPublication(cx.db, id, {});
  turn.reply("Later");
  await eventually(() => stream.text).toContain("event: gone");
  expect(stream.text).not.toContain("Later");
});

it("takes wake-ups and what subagents are told and report for output, also in the title", async () => {
  const { cx, read } = await serve();
  const main = "agent:main:main";
  startTurn(cx, "Exec completed :: OUTPUT", main, { origin: "heartbeat" }).reply("Noted").end();
  const [{ conversationId: id }] = await nodesOf(cx);
  await setPublication(cx.db, id, { published: true });
  expect((await read("/api/public/conversations")).text).not.toContain("OUTPUT");
  startTurn(cx, "System: [9:00] Exec completed :: OUTPUT\n\nMy question", main, { origin: "person" }).reply("Asking");
  cx.sessions.adopt("agent:main:subagent:1", main);
  startTurn(cx, "Earlier results: OUTPUT", "agent:main:subagent:1", { origin: "agent" }).reply("OUTPUT").end();
  startTurn(cx, "The subagent reports: OUTPUT", main, { origin: "agent" }).reply("My answer").end();
  await nodesOf(cx);
  const { text } = await read(`/api/public/tasks/${id}`);
  expect(text).toMatch(/My question.*My answer/);
  expect(text).not.toContain("OUTPUT");
  await setPublication(cx.db, id, { published: true, output: true });
  expect((await read(`/api/public/tasks/${id}`)).text).toContain("reports: OUTPUT");
});

it("makes the page of a published conversation start over on revoking, connected or not", async () => {
  const { cx, admin, read, owner } = await serve();
  await admin("POST", { name: "OUTPUT", nodeType: "observation" });
  await setPublication(cx.db, "c", { published: true });
  const { seq } = JSON.parse((await read("/api/public/tasks/c", owner)).text);
  const follow = () => read("/api/public/stream/c", { ...owner, "last-event-id": seq });
  const connected = await follow();
  await revokeViewerKeys(cx);
  for (const stream of [connected, await follow()]) {
    await eventually(() => stream.text).toMatch(/event: reset.*"withheld":true/s);
    expect(stream.text).not.toContain("OUTPUT");
  }
});

it("resumes a stream, beats, starts over when it cannot resume, and ends on revoking", async () => {
  let now = 0;
  const { cx, admin, read, owner } = await serve(boardApp({}, { now: () => now }));
  for (const id of ["a", "b", "c"]) await admin("POST", { id, name: id });
  await admin("DELETE", { id: "a" });
  const stream = await read("/api/public/stream/c", { ...owner, "last-event-id": "2" });
  await eventually(() => stream.text.match(/^id: .*\nevent: \w+/gm)).toEqual([
    "id: 3\nevent: node",
    "id: 4\nevent: delete",
  ]);
  now += 15_000;
  await eventually(() => stream.text).toContain(": heartbeat");
  const ahead = await read("/api/public/stream/c", { ...owner, "last-event-id": "99" });
  await eventually(() => ahead.text).toMatch(/event: reset.*"name":"b"/s);
  await revokeViewerKeys(cx);
  await eventually(() => stream.text).toContain("event: gone");
});

it("limits viewers, and drops one that stops reading", async () => {
  let now = 0;
  const { cx, open, owner } = await serve(boardApp({ maxViewers: 1 }, { now: () => now }));
  const id = await changeNow(cx, cx.sessions.local(), (tree) => {
    for (let i = 0; i < 400; i++)
      tree.add({ nodeType: "thought", name: "n", status: "completed", content: "\x01".repeat(8000) });
    return tree.id;
  });
  const connect = async () => (await open(`/api/public/stream/${id}`, owner)).statusCode;
  expect([await connect(), await connect()]).toEqual([200, 503]);
  await eventually(() => {
    now += 31_000;
    return connect();
  }).toBe(200);
});

it("checks the host, the origin and the rate, and serves only the page's files", async () => {
  const settings = {
    publicUrl: "https://board.example.com/x",
    corsOrigins: ["https://ok.example"],
    requestsPerMinute: 2,
  };
  const { read, owner } = await serve(boardApp(settings));
  expect((await read("/", { host: "evil.example" })).code).toBe(403);
  expect((await read("/", { host: "board.example.com" })).headers["content-security-policy"]).toContain(
    "default-src 'none'",
  );
  expect((await read("/..%2Fpackage.json")).code).toBe(404);
  const list = (headers) => read("/api/public/conversations", headers);
  expect((await list({ origin: "https://ok.example" })).headers["access-control-allow-origin"]).toBe(
    "https://ok.example",
  );
  expect((await list({ origin: "https://no.example" })).headers).not.toHaveProperty("access-control-allow-origin");
  expect([(await list()).code, (await list(owner)).code]).toEqual([429, 200]);
});

it("says that a port is taken, keeps the tree, and gives no link to whoever holds it", async () => {
  const { port } = new URL((await serve()).url);
  const warn = vi.fn();
  const cx = boardApp({ port: Number(port) }, { api: { logger: { warn }, runtime: {} } });
  onTestFinished(await runWithGateway(cx));
  expect(warn.mock.calls).toEqual([[expect.stringContaining(`Port ${port} on 127.0.0.1 is taken`)]]);
  const answer = await answerChat(cx, startTurn(cx).reply("Still here").scope, "board");
  expect(answer).toMatch(/not being served.*Still here/s);
  expect(answer).not.toContain("http");
  expect(partsOf(cx, "board").doctor()).toMatchObject([
    {
      state: "inactive",
      detail: expect.stringContaining(`port ${port} is taken`),
      zh: expect.stringContaining("占用"),
    },
  ]);
  expect(partsOf(boardApp(), "board").doctor()[0].detail).toMatch(/the gateway is stopped\.$/);
});

it("gives a second gateway a port of its own, unless a proxy points at the usual one", async () => {
  const [first, second] = [await startServer(boardApp()), await startServer(boardApp())];
  for (const { stop } of [first, second]) onTestFinished(stop);
  expect(second.url).not.toBe(first.url);
  await expect(startServer(boardApp({ publicUrl: "https://b.example" }))).rejects.toThrow("is taken");
});

it("keeps, searches and erases a long text whole, without its secrets, and only for those who may see it", async () => {
  const { cx, read, owner } = await serve();
  const output = `${"fine\n".repeat(9000)}ghp_${"a1B2".repeat(9)}\nERROR at the end`;
  await startTurn(cx).call("exec", { command: "build" }, output);
  const [{ conversationId: id }] = await nodesOf(cx);
  await setPublication(cx.db, id, { published: true });
  const get = async (path, key) => JSON.parse((await read(`/api/public/tasks/${id}${path}`, key)).text);
  const { content } = await get("/t3?whole", owner);
  expect(content).toMatch(/^(fine\n){9000}.*\nERROR at the end$/);
  expect(content).not.toContain("a1B2a1B2");
  expect([await get("?q=error+at", owner), await get("?q=error+at")]).toEqual([{ ids: ["t3"] }, { ids: [] }]);
  expect((await get("/t3?whole")).content).toBe("");
  await partsOf(cx, "board").retention.erase(new Erasure(cx.db, [["at the end"]], () => true));
  expect((await get("/t3?whole", owner)).content).toMatch(/\[forgotten\]$/);
  await partsOf(cx, "board").retention.forget("agent:main:main");
  expect(cx.db.all("SELECT * FROM board_texts")).toEqual([]);
});

it("adds a snapshot only without a public address, and keeps the link to everything out of groups", async () => {
  const ask = async (settings, key, args) => {
    const { cx } = await serve(boardApp(settings));
    return answerChat(cx, startTurn(cx, "Do it", key).reply("Done").scope, args);
  };
  expect(await ask({}, "agent:main:main", "board")).toMatch(/http:\/\/127.*Do it/s);
  expect(await ask({ publicUrl: "https://b.example/" }, "agent:main:main", "board")).toMatch(
    /https:\/\/b.example\/#c=\w+&k=\S+$/,
  );
  expect(await ask({}, "agent:main:feishu:group:1", "board all")).not.toContain("http");
});

it("builds the overview from the meter and from what other extensions offer", async () => {
  const provides = {
    stoppedCalls: () => [{ at: Date.now(), tool: "exec", decision: "blocked", sessionKey: "agent:main:main" }],
    budgets: () => [{ name: "agentDailyUsd", holder: "agents/main", unit: "usd", used: 1, limit: 5 }],
    pressure: () => [{ at: 1, usedTokens: 5, budgetTokens: 10 }],
    delegatedTasks: () => [
      { id: "1", name: "row", title: "Row", firstLine: "Rowed", words: { en: "done", zh: "完成" } },
    ],
  };
  const { cx, read, owner } = await serve(testRuntime([testExtension("other", { provides }), board]));
  const { scope } = startTurn(cx).reply("x");
  await nodesOf(cx);
  for (const [cause, tokensBefore, tokensAfter] of [
    ["compression", 100, 10],
    ["retrieval", 0, 30],
    ["observed", 900, 0],
  ])
    cx.usage.recordSaving(scope, { cause, tokensBefore, tokensAfter });
  for (let calls = 0; calls < 2; calls++)
    cx.usage.record(scope, { model: "m", input: 1, output: 1, cacheRead: 0, cacheWrite: 0 });
  cx.sessions.nameJob("7", "Tides");
  for (const run of [1, 2]) {
    const job = startTurn(cx, "Check", `agent:main:cron:7:run:${run}`).reply("High.");
    cx.usage.record(job.scope, { model: "m", input: 1, output: 0, cacheRead: 0, cacheWrite: 0, costUsd: 0.25 });
  }
  await nodesOf(cx);
  const overview = JSON.parse((await read("/api/owner/overview", owner)).text);
  expect(overview.days).toHaveLength(30);
  expect(overview.days.flatMap(({ lanes }) => lanes)).toMatchObject([
    { lane: "cron", costUsd: 0.5 },
    { lane: "foreground", tokens: 4 },
  ]);
  expect(overview).toMatchObject({
    conversations: [{ title: "Do it", tokens: 4, savedTokens: expect.closeTo(81, 0) }],
    jobs: [{ id: expect.any(String), title: "Tides", costUsd: 0.5 }],
    savings: { netTokens: 81, byCause: { compression: 122, retrieval: -40 } },
    budgets: [{ agentId: "main", limit: 5 }],
    pressure: expect.arrayContaining([expect.objectContaining({ title: "Do it" })]),
    guard: [{ decision: "blocked", conversation: { title: "Do it" } }],
    team: [{ name: "row", firstLine: "Rowed", words: { zh: "完成" } }],
  });
});
