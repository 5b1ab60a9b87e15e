import { fromJsonSchema, type JsonSchemaType, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Runtime } from "../../core/runtime/index.ts";
import manifest from "../../package.json" with { type: "json" };
import { hasLostParent } from "./parent.ts";

const PARENT_CHECK_MS = 2000;

function createServer(runtime: Runtime, project: string): McpServer {
  const offers = runtime.bundle.extensions.flatMap((extension) => extension.mcp ?? []);
  const instructions = offers.map((offer) => offer.instructions).join(" ");
  const server = new McpServer({ name: runtime.pluginId, version: manifest.version }, { instructions });
  for (const tool of runtime.bundle.tools.filter(({ name }) => offers.some(({ tools }) => tools.includes(name)))) {
    const inputSchema = fromJsonSchema(JSON.parse(JSON.stringify(tool.parameters)) as JsonSchemaType);
    const annotations = { readOnlyHint: tool.readOnly === true, openWorldHint: false };
    server.registerTool(tool.name, { description: tool.description, inputSchema, annotations }, async (args) => {
      const { ok, text } = await tool.call(runtime.sessions.local(project), args);
      return { content: [{ type: "text", text }], isError: !ok };
    });
  }
  return server;
}

/** Resolves when the client has gone. Its pipe may stay open in a sibling process, so the parent is watched too. */
export async function serveMcp(runtime: Runtime, project: string): Promise<void> {
  // Standard output belongs to the protocol.
  console.log = console.error;
  const gone = Promise.withResolvers<void>();
  const parent = process.ppid;
  const watch = setInterval(() => hasLostParent(parent) && gone.resolve(), PARENT_CHECK_MS);
  process.stdin.once("end", gone.resolve);
  const server = serveStdio(() => createServer(runtime, project));
  runtime.upkeep.start();
  await gone.promise;
  clearInterval(watch);
  await server.close();
  process.stdin.destroy();
}
