import { once } from "node:events";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, it, onTestFinished } from "vitest";
import { hashesIn } from "../../core/lib/index.ts";
import { tempDir } from "../../tests/support.ts";
import { testTerminal } from "../../tests/terminal.ts";

const args = [join(import.meta.dirname, "../../cli/bin.js"), "mcp"];

it("serves the official client, with instructions, hints and each answer once", async () => {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args,
      cwd: tempDir(),
      env: { NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE, OPENCLAW_STATE_DIR: tempDir() },
    }),
  );
  onTestFinished(() => client.close());
  expect(client.getInstructions()).toContain("headroom_retrieve");
  const hints = Object.fromEntries(
    (await client.listTools()).tools.map(({ name, annotations }) => [name, annotations.readOnlyHint]),
  );
  expect(hints).toMatchObject({
    ctx_compress: true,
    headroom_retrieve: true,
    risk_assess: true,
    codegraph_explore: true,
    graph_memory: false,
  });
  expect(hints).not.toHaveProperty("guard_rule");

  const content = Array.from({ length: 300 }, (_, i) => `INFO job ${i} done`).join("\n");
  const answer = await client.callTool({ name: "ctx_compress", arguments: { content } });
  expect(answer).not.toHaveProperty("structuredContent");
  const [hash] = hashesIn(answer.content[0].text);
  expect(await client.callTool({ name: "headroom_retrieve", arguments: { hash } })).toMatchObject({
    content: [{ text: content }],
    isError: false,
  });
  expect(await client.callTool({ name: "headroom_retrieve", arguments: {} })).toMatchObject({ isError: true });
});

it("writes only protocol to standard output, and exits when its input closes", async () => {
  const child = testTerminal().start(["mcp"]);
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  child.stdin.write(`not json\n${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`);
  const [output] = await once(child.stdout, "data");
  expect(
    String(output)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).jsonrpc),
  ).toContain("2.0");
  child.stdin.end();
  expect((await once(child, "exit"))[0]).toBe(0);
});
