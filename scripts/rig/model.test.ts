import { describe, expect, it, onTestFinished } from "vitest";
import { startModel } from "./model.ts";

const LONG = "the ferry leaves the harbour at dawn. ".repeat(200);
const CALL = { toolCalls: [{ id: "c1", name: "read", arguments: { path: "a" } }] };

async function serve(path, base, window = 100_000) {
  const model = await startModel(
    () => window,
    () => CALL,
  );
  onTestFinished(model.stop);
  async function post(body) {
    const response = await fetch(model.origin + path, { method: "POST", body: JSON.stringify({ ...base, ...body }) });
    const lines = (await response.text()).match(/\{.*\}/g).map((line) => JSON.parse(line));
    const request = model.requests.at(-1);
    expect(response.status).toBe(request.refused ? 400 : 200);
    return { ...request, rule: request.refused?.rule, lines };
  }
  return { model, post };
}

describe("Anthropic", () => {
  const base = {
    model: "claude-opus-5-5",
    tools: [{ name: "read" }],
    system: "Be brief.",
    thinking: { type: "adaptive" },
  };
  const start = () => serve("/v1/messages", base, 5000);
  const user = (...content) => ({ role: "user", content });
  const assistant = (...content) => ({ role: "assistant", content });
  const text = (words, more) => ({ type: "text", text: words, ...more });
  const marked = (words, ttl) => text(words, { cache_control: { type: "ephemeral", ttl } });
  const use = { type: "tool_use", id: "c1", name: "read", input: {} };
  const result = { type: "tool_result", tool_use_id: "c1", content: "ok" };
  const ask = user(text("Go."));
  async function think(post, body) {
    const { signature } = (await post(body)).lines.find(({ delta }) => delta?.signature).delta;
    return { type: "thinking", thinking: "Let me think.", signature };
  }

  it.each([
    ["a call without its result", "pairing", [ask, assistant(use), ask]],
    ["a result after text", "pairing", [ask, assistant(use), user(text("Hi."), result)]],
    ["a result without its call", "pairing", [user(result)]],
    ["a repeated id", "pairing", [ask, assistant(use), user(result), assistant(use), user(result)]],
    ["an empty text", "shape", [user(text(" "))]],
    ["five breakpoints", "shape", [user(...Array(5).fill(marked("a")))]],
    ["unsigned thinking", "signature", [ask, assistant({ type: "thinking", thinking: "Hm." }, use), user(result)]],
    ["a prompt above the window", "overflow", [user(text(LONG.repeat(4)))]],
  ])("refuses %s", async (_, rule, messages) => {
    expect((await (await start()).post({ messages })).rule).toBe(rule);
  });

  it("binds thinking to its text, and on some models to the prefix without its markers", async () => {
    const { post } = await start();
    const thought = await think(post, { messages: [user(marked("Go."))] });
    const ruleFor = async (first, block, more) =>
      (await post({ messages: [first, assistant(block, use), user(result)], ...more })).rule;
    expect(await ruleFor(ask, thought)).toBeUndefined();
    expect(await ruleFor(ask, { ...thought, thinking: "Edited." })).toBe("signature");
    expect(await ruleFor(user(text("Stop.")), thought)).toBe("bound");
    expect(await ruleFor(ask, thought, { system: "Be long." })).toBe("bound");
    expect(await ruleFor(ask, thought, { tools: [{ name: "write" }] })).toBe("bound");
    expect(await ruleFor(user(text("Stop.")), thought, { model: "claude-opus-4-8" })).toBeUndefined();
    expect(await ruleFor(ask, text("So."), { thinking: { type: "enabled" } })).toBe("signature");
  });

  it("lets the oldest thinking go, and none from the middle", async () => {
    const { post } = await start();
    const history = (thoughts) => [ask, ...thoughts.flatMap((each) => [assistant(...each, text("So.")), ask])];
    const thoughts = [];
    for (let i = 0; i < 3; i++) thoughts.push([await think(post, { messages: history(thoughts) })]);
    expect((await post({ messages: history(thoughts.with(0, [])) })).rule).toBeUndefined();
    expect((await post({ messages: history(thoughts.with(1, [])) })).rule).toBe("bound");
  });

  it.each([
    [19, 4, "5m", true],
    [20, 0, "5m", false],
    [1, 6, "5m", false],
    [1, 59, "1h", true],
  ])("finds an entry %i blocks back, after %i minutes of %s: %s", async (blocks, minutes, ttl, found) => {
    const { model, post } = await start();
    const { usage } = await post({ messages: [user(marked(LONG, ttl))] });
    expect(usage).toMatchObject({ input: 0, cacheRead: 0 });
    model.clockAheadMs += minutes * 60_000;
    const later = await post({ messages: [user(text(LONG), ...Array(blocks - 1).fill(text("a")), marked("b"))] });
    expect(later.usage.cacheRead > 1024).toBe(found);
    expect(later.usage.cacheRead + later.usage.cacheWrite).toBe(later.tokens);
  });

  it("answers a request without tools apart from the script", async () => {
    const { model } = await start();
    await fetch(`${model.origin}/v1/messages`, {
      method: "POST",
      body: JSON.stringify({ model: "m", messages: [ask] }),
    });
    expect([model.requests.length, model.sideRequests.length]).toEqual([0, 1]);
  });
});

it("refuses what OpenAI Responses does, and caches by prefix", async () => {
  const { post } = await serve("/v1/responses", { model: "gpt", tools: [{ name: "read" }], reasoning: {} });
  const ask = { role: "user", content: LONG };
  const { id, output } = (await post({ input: [ask] })).lines.at(-1).response;
  const [reasoning, call] = output;
  const result = { type: "function_call_output", call_id: "c1", output: "ok" };
  const ruleFor = async (...input) => (await post({ input })).rule;
  expect((await post({ input: [ask, reasoning, call, result] })).usage.cacheRead).toBeGreaterThan(1024);
  expect(await ruleFor(ask, { ...call, id: undefined }, result)).toBeUndefined();
  expect(await ruleFor(ask, call, result)).toBe("signature");
  expect(await ruleFor(ask, reasoning, ask)).toBe("signature");
  expect(await ruleFor(ask, { ...reasoning, encrypted_content: "x" }, call, result)).toBe("signature");
  expect(await ruleFor(ask, reasoning, call)).toBe("pairing");
  expect(await ruleFor(ask, result)).toBe("pairing");
  expect((await post({ input: [result], previous_response_id: id })).messages).toHaveLength(3);
  expect((await post({ input: [ask], previous_response_id: "x" })).lines[0].error.code).toBe(
    "previous_response_not_found",
  );
});

it("refuses what Gemini does", async () => {
  const tools = [{ functionDeclarations: [{ name: "read" }] }];
  const { post } = await serve("/v1beta/models/gemini-3:streamGenerateContent?alt=sse", { tools });
  const ask = { role: "user", parts: [{ text: "Go." }] };
  const step = (await post({ contents: [ask] })).lines[0].candidates[0].content;
  const signed = (thoughtSignature) => ({ role: "model", parts: [{ ...step.parts[1], thoughtSignature }] });
  const result = { role: "user", parts: [{ functionResponse: { name: "read", response: { output: "ok" } } }] };
  const ruleFor = async (...contents) => (await post({ contents })).rule;
  expect(await ruleFor(ask, step, result)).toBeUndefined();
  expect(await ruleFor(ask, signed(), result, ask)).toBeUndefined();
  expect(await ruleFor(ask, signed("skip_thought_signature_validator"), result)).toBeUndefined();
  expect(await ruleFor(ask, signed(), result)).toBe("signature");
  expect(await ruleFor(ask, signed("eA=="), result)).toBe("signature");
  expect(await ruleFor(step, result)).toBe("shape");
  expect(await ruleFor(ask, step, ask)).toBe("pairing");
  expect(await ruleFor(ask, result)).toBe("pairing");
});

it("refuses an overflow as Ollama does when told to, and otherwise drops the oldest messages in silence", async () => {
  const messages = ["system", "user", "assistant", "user"].map((role, at) => ({
    role,
    content: at === 1 ? LONG : "Hi.",
  }));
  const base = { model: "qwen", tools: [{ function: { name: "read" } }], messages, options: { num_ctx: 1000 } };
  const { model, post } = await serve("/api/chat", base);
  expect((await post({ truncate: false })).rule).toBe("overflow");
  model.truncating.add("qwen");
  const cut = await post({ truncate: false });
  expect(cut.messages.map(({ role }) => role)).toEqual(["system", "assistant", "user"]);
  expect(cut.lines.at(-1).prompt_eval_count).toBeLessThan(100);
  const call = { role: "assistant", tool_calls: [{ function: { name: "read", arguments: "{}" } }] };
  expect((await post({ messages: [call] })).rule).toBe("shape");
});
