import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { similarities } from "../core/lib/index.ts";
import { compress } from "../extensions/compress/descriptor.ts";
import { compressOnDemand } from "../extensions/compress/src/on-demand.ts";
import { memory, openMemory, search } from "../extensions/memory/library.ts";
import { caller } from "../extensions/memory/src/testing.ts";
import { testRuntime, testScope } from "./support.ts";

/** Knows one meaning, and answers in reverse order, as the `index` field allows. */
const byMeaning = ({ input }, response) => {
  const data = input.map((text, index) => ({ index, embedding: /puppy|dog|Rex/.test(text) ? [3, 0] : [0, 2] }));
  response.end(JSON.stringify({ data: data.reverse() }));
};

async function mockEndpoint(answer = byMeaning) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ ...body, path: request.url, authorization: request.headers.authorization });
    answer(body, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  return { requests, embeddings: { url, model: crypto.randomUUID(), apiKey: "key", timeoutSeconds: 10 } };
}

async function crush(embeddings, rows = 200, sessionKey = undefined) {
  const cx = testRuntime([compress], { settings: embeddings ? { embeddings } : {} });
  const items = Array.from({ length: rows }, (_, id) => ({
    id,
    state: id === 5 ? "error" : "in stock",
    name: `${id === 71 ? "puppy" : "chair"}-model-${1000 + id}`,
  }));
  const request = { content: JSON.stringify(items), query: "anything for a dog?" };
  const { compressed } = await compressOnDemand(cx, testScope(cx, sessionKey), request);
  return { compressed, faults: cx.faults.list().map(({ message }) => message) };
}

it("sends texts in batches, once each, and without their secrets", async () => {
  const { requests, embeddings } = await mockEndpoint();
  const token = `ghp_${"aB3dE6".repeat(6)}`;
  const texts = ["puppy", "puppy", `key ${token}`, ...Array.from({ length: 70 }, (_, i) => `row ${i}`)];
  expect((await similarities(embeddings, "dog", texts)).slice(0, 3)).toEqual([1, 1, 0]);
  await similarities(embeddings, "new", texts);
  expect(requests.map(({ input }) => input.length)).toEqual([64, 9, 1]);
  expect(requests[0]).toMatchObject({ path: "/v1/embeddings", model: embeddings.model, authorization: "Bearer key" });
  expect(JSON.stringify(requests)).not.toContain(token);
});

it.each([
  ["inline", 200],
  ["on the worker thread", 400],
])("keeps a row that shares only its meaning with the query, %s", async (_where, rows) => {
  const { embeddings } = await mockEndpoint();
  expect((await crush(undefined, rows)).compressed).not.toContain("puppy-model-1071");
  expect((await crush(embeddings, rows)).compressed).toContain("puppy-model-1071");
});

it.each([
  ["an error", (_body, response) => response.writeHead(500).end(), 10],
  ["a reply without vectors", (_body, response) => response.end('{"data":[null]}'), 10],
  ["a time-out", () => {}, 0.05],
])("falls back to words after %s, and leaves the endpoint alone for a while", async (_what, answer, timeoutSeconds) => {
  const { requests, embeddings } = await mockEndpoint(answer);
  const { compressed } = await crush();
  for (let i = 0; i < 2; i++)
    expect(await crush({ ...embeddings, timeoutSeconds })).toEqual({
      compressed,
      faults: [expect.stringContaining("only words are matched")],
    });
  expect(requests.length).toBeLessThan(2);
});

it("sends nothing of an incognito session", async () => {
  const { requests, embeddings } = await mockEndpoint();
  expect((await crush(embeddings, 200, "agent:main:dashboard:incognito-1")).compressed).toContain("<<ccr:");
  expect(requests).toEqual([]);
});

it("reorders memory's hits by meaning, and keeps their order when the endpoint fails", async () => {
  const best = async (endpoint) => {
    const cx = testRuntime([memory], { settings: endpoint ? { embeddings: endpoint.embeddings } : {} });
    const scope = testScope(cx);
    const items = ["Buy food for Rex", "Buy food"].map((text, i) => ({
      entity: "list",
      text,
      priority: i ? "critical" : "low",
    }));
    await caller(cx, scope)("observe", { items });
    return (await search(cx, openMemory(cx, scope), "buy food dog", 1))[0].item.text;
  };
  expect(await best()).toBe("Buy food");
  expect(await best(await mockEndpoint())).toContain("Rex");
  expect(await best(await mockEndpoint((_body, response) => response.writeHead(500).end()))).toBe("Buy food");
});
