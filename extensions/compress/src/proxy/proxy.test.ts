import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { brotliCompressSync, gzipSync, zstdCompressSync } from "node:zlib";
import Anthropic from "@anthropic-ai/sdk";
import * as fc from "fast-check";
import OpenAI from "openai";
import { expect, it, onTestFinished } from "vitest";
import { hashesIn } from "../../../../core/lib/index.ts";
import { testRuntime, testScope } from "../../../../tests/support.ts";
import { compress } from "../../descriptor.ts";
import { scanJson } from "./json-ranges.ts";
import { startProxy } from "./server.ts";
import { Surgeon } from "./surgery.ts";

const LOG = `${Array.from({ length: 300 }, (_, i) => `INFO worker finished job ${i}`).join("\n")}\nERROR disk "sda" is full`;
const RETRIEVE = "mcp__chela__headroom_retrieve";
const COMPRESSED = expect.stringMatching(/ERROR disk "sda" is full[\s\S]*<<ccr:/);

async function world({
  answer = (_request, response) => response.setHeader("content-type", "application/json").end("{}"),
  settings = {},
  stateDir,
  token,
} = {}) {
  const received = [];
  const upstream = createServer(async (request, response) => {
    received.push({ url: request.url, headers: request.headers, body: await buffer(request) });
    answer(request, response);
  });
  await once(upstream.listen(0, "127.0.0.1"), "listening");
  const cx = testRuntime([compress], { settings: { compress: settings }, stateDir });
  const proxy = await startProxy(cx, { upstream: `http://127.0.0.1:${upstream.address().port}/v1`, port: 0, token });
  onTestFinished(() => {
    for (const server of [proxy, upstream]) server.close().closeAllConnections();
  });
  const url = `http://127.0.0.1:${proxy.address().port}`;
  const post = (path, body, headers) => fetch(url + path, { method: "POST", body, headers });
  const openai = new OpenAI({ baseURL: `${url}/v1`, apiKey: "sk-test-key", maxRetries: 0 });
  const anthropic = new Anthropic({ baseURL: url, apiKey: "sk-test-key", maxRetries: 0 });
  return { cx, upstream, received, post, openai, anthropic, sent: () => JSON.parse(received.at(-1).body) };
}

const chat = ({ content = LOG, tool = "bash", offered = RETRIEVE, request = "Run it." } = {}) => ({
  model: "m",
  tools: [{ type: "function", function: { name: offered } }],
  messages: [
    { role: "user", content: request },
    {
      role: "assistant",
      tool_calls: [{ id: "c1", type: "function", function: { name: tool, arguments: '{"command":"./worker"}' } }],
    },
    { role: "tool", tool_call_id: "c1", content },
  ],
});

it("compresses results from the official clients of all three APIs, and the marker can be redeemed", async () => {
  const { cx, openai, anthropic, sent, received, post } = await world();
  await openai.chat.completions.create(chat());
  expect(sent().messages[2].content).toEqual(COMPRESSED);
  expect(received[0]).toMatchObject({ url: "/v1/chat/completions", headers: { authorization: "Bearer sk-test-key" } });

  const tools = [{ type: "namespace", name: "chela", tools: [{ type: "function", name: "headroom_retrieve" }] }];
  await openai.responses.create({
    model: "m",
    tools,
    input: [{ type: "function_call_output", call_id: "c2", output: [{ type: "input_text", text: LOG }] }],
  });
  expect(sent().input[0].output[0].text).toEqual(COMPRESSED);

  const result = {
    type: "tool_result",
    tool_use_id: "c3",
    content: [{ type: "text", text: LOG, cache_control: { type: "ephemeral" } }],
  };
  await anthropic.messages.create({
    model: "m",
    max_tokens: 1,
    tools: [{ name: RETRIEVE }],
    messages: [{ role: "user", content: [result, { type: "text", text: LOG }] }],
  });
  expect(sent().messages[0].content).toEqual([
    { ...result, content: [{ ...result.content[0], text: COMPRESSED }] },
    { type: "text", text: LOG },
  ]);

  const [hash] = hashesIn(sent().messages[0].content[0].content[0].text);
  expect(
    (await (await post("/v1/retrieve", JSON.stringify({ hash }), { "x-api-key": "sk-test-key" })).json()).content,
  ).toBe(LOG);
  expect(cx.db.connection.serialize().includes("sk-test-key")).toBe(false);
});

it("gives an original only to a credential that sent it", async () => {
  const { post, sent } = await world();
  const as = (key) => (key ? { authorization: `Bearer ${key}` } : {});
  const send = (key) => post("/v1/chat/completions", JSON.stringify(chat()), as(key));
  const ask = async (key, args) => (await post("/v1/retrieve", JSON.stringify(args), as(key))).text();
  await send("ana");
  const first = sent().messages[2].content;
  const [hash] = hashesIn(first);
  for (const args of [{ query: "job 123" }, { hash }]) {
    expect(await ask("ana", args)).toContain("finished job 123");
    for (const other of ["ben", undefined]) expect(await ask(other, args)).not.toContain("finished job");
  }
  await send("renewed");
  expect(sent().messages[2].content).toBe(first);
  expect(await ask("renewed", { hash })).toContain("finished job 123");
  await send(undefined);
  expect(await ask(undefined, { query: "job 123" })).toContain("To search without a hash");
});

it("replays a first rendering after a restart, whatever the settings and the request have become", async () => {
  const first = await world();
  await first.openai.chat.completions.create(chat());
  first.cx.close();
  const second = await world({ stateDir: first.cx.host.stateDir, settings: { bias: 20 } });
  await second.openai.chat.completions.create(chat({ request: "What about job 123?" }));
  expect(second.sent().messages[2]).toEqual(first.sent().messages[2]);
  await second.openai.chat.completions.create(chat({ offered: "other" }));
  expect(second.sent().messages[2].content).toBe(LOG);
});

it.each([
  ["no retrieval is offered", chat({ offered: "notheadroom_retrieve" })],
  ["it is a file that was read", chat({ tool: "Read" })],
  ["it is a retrieval", chat({ tool: RETRIEVE })],
  ["Chela has compressed it", chat({ content: `${LOG}\n<<ccr:0123456789abcdef 5_rows_offloaded>>` })],
  ["surgery is off", chat(), { proxySurgery: false }],
  ["the body is cut short", JSON.stringify(chat()).slice(0, -2)],
  ["the body nests without end", "[".repeat(200_000)],
])("passes a request on untouched when %s", async (_why, request, settings = {}) => {
  const { post, received } = await world({ settings });
  const body = typeof request === "string" ? request : JSON.stringify(request);
  await post("/v1/chat/completions", body);
  expect(received[0].body.toString()).toBe(body);
});

it("reads packed bodies, and refuses one that is too large, packed or not", async () => {
  const { post, sent, received } = await world({ settings: { proxyMaxMegabytes: 0.1 } });
  for (const [encoding, pack] of Object.entries({ gzip: gzipSync, br: brotliCompressSync, zstd: zstdCompressSync })) {
    await post("/v1/chat/completions", pack(JSON.stringify(chat())), { "content-encoding": encoding });
    expect([sent().messages[2].content, received.at(-1).headers["content-encoding"]]).toEqual([COMPRESSED, undefined]);
  }
  const huge = " ".repeat(200_000);
  for (const refused of [
    await post("/v1/messages", huge),
    await post("/v1/messages", gzipSync(huge), { "content-encoding": "gzip" }),
  ]) {
    expect([refused.status, (await refused.json()).error.message]).toEqual([
      413,
      expect.stringContaining("proxyMaxMegabytes"),
    ]);
  }
});

it("streams a reply before it ends, and passes a cancellation on", async () => {
  const closed = Promise.withResolvers();
  const answer = (_request, response) => {
    response.on("close", closed.resolve).writeHead(200, { "content-type": "text/event-stream" });
    response.write('data: {"choices":[{"delta":{"content":"first"}}]}\n\n');
  };
  const { openai } = await world({ answer });
  const seen = [];
  for await (const chunk of await openai.chat.completions.create({ ...chat(), stream: true }))
    if (seen.push(chunk.choices[0].delta.content)) break;
  await closed.promise;
  expect(seen).toEqual(["first"]);
});

it("passes on errors with their headers, and names an upstream that is down", async () => {
  const { openai, upstream } = await world({
    answer: (_request, response) =>
      response.writeHead(429, { "retry-after": "7" }).end('{"error":{"message":"slow down"}}'),
  });
  const error = await openai.chat.completions.create(chat()).catch((caught) => caught);
  expect([error.status, error.headers.get("retry-after"), error.message]).toEqual([429, "7", "429 slow down"]);
  upstream.close().closeAllConnections();
  await expect(openai.chat.completions.create(chat())).rejects.toThrow("502 The proxy could not reach");
});

it("needs a token off loopback, keeps web pages out, and shows no gateway session's originals", async () => {
  const open = await world();
  await expect(startProxy(open.cx, { upstream: "http://127.0.0.1:1", port: 0, host: "0.0.0.0" })).rejects.toThrow(
    "needs a token",
  );
  expect((await open.post("/v1/compress", "{}", { origin: "http://page.test" })).status).toBe(403);
  const hash = await open.cx.archive.put(testScope(open.cx), { text: "private", label: "test" });
  expect((await open.post("/v1/retrieve", JSON.stringify({ hash }))).status).toBe(400);

  const { post, received } = await world({ token: "letmein" });
  expect((await post("/v1/messages", "{}")).status).toBe(401);
  await post("/v1/messages", "{}", { "x-chela-token": "letmein" });
  expect(received[0].headers).not.toHaveProperty("x-chela-token");
  expect(
    (await (await post("/v1/compress", JSON.stringify({ content: LOG }), { "x-chela-token": "letmein" })).json())
      .compressed,
  ).toEqual(COMPRESSED);
});

it("leaves every byte outside a replaced range as it was", async () => {
  const surgeon = new Surgeon(testRuntime([compress]));
  const space = fc.string({ unit: fc.constantFrom(" ", "\n", "\t", "\r"), maxLength: 3 });
  const odd = fc.oneof(
    fc.json(),
    fc.constantFrom("1.50", "12345678901234567890123", '"\\u00e9\\/\\\\"', '"\\ud800"', "-0E+0"),
  );
  const holds = async (s, before, after) => {
    const head = `${s}{"z":${before},"tools":[{"name":"headroom_retrieve"}],${s}"messages"${s}:[{"content":[{"signature":${after},"type":"thinking"},{"content":${s}`;
    const tail = `${s},"\\u0074ype":"tool_result"}],"role":"user"}],"a":${after}}${s}`;
    const output = (await surgeon.operate(Buffer.from(head + JSON.stringify(LOG) + tail))).toString();
    expect([
      output.slice(0, head.length),
      JSON.parse(output.slice(head.length, -tail.length)),
      output.slice(-tail.length),
    ]).toEqual([head, COMPRESSED, tail]);
  };
  await fc.assert(fc.asyncProperty(space, odd, odd, holds), { seed: 10, numRuns: 200 });
});

it("scans all that is JSON, and never throws on what is not", async () => {
  const holds = (json, cut) => {
    const bytes = Buffer.from(json);
    expect(scanJson(bytes)).toMatchObject({ start: 0, end: bytes.length });
    expect(scanJson(Buffer.concat([Buffer.from("["), bytes.subarray(0, cut)]))).toBeUndefined();
  };
  await fc.assert(fc.property(fc.json({ maxDepth: 12 }), fc.nat(40), holds), { seed: 10, numRuns: 300 });
});

it("steps over any depth, and gives up past two million values", () => {
  const deep = Buffer.from(`${"[".repeat(200_000)}${"]".repeat(200_000)}`);
  expect(scanJson(deep)).toMatchObject({ end: deep.length });
  expect(scanJson(Buffer.from(`[${'"",'.repeat(2_000_000)}""]`))).toBeUndefined();
});
