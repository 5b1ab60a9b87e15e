import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { App } from "../../core/runtime/runtime.ts";
import type { HostMessage, ToolCall } from "../../core/contract/stages.ts";
import { textOf } from "../../core/lib/values.ts";
import { board } from "../../extensions/board/descriptor.ts";
import { pruneTree } from "../../extensions/board/library.ts";
import { flush, readTree } from "../../extensions/board/src/tree/writes.ts";
import { countTokens } from "../../scripts/rig/tokens.ts";
import { corpusDir, type Figure } from "../support/figures.ts";
import { cpuMs, withBoard } from "./scratch.ts";

const KEY = "agent:main:bench";

/** Through the stages that the gateway calls, with one write after each message. */
async function replay(app: App, messages: HostMessage[]): Promise<void> {
  const { stages = {} } = board;
  const calls = new Map<unknown, ToolCall>();
  let scope = app.sessions.get(KEY);
  for (const [i, message] of messages.entries()) {
    const text = textOf(message.content);
    if (message.role === "user") {
      if (scope.runId) await stages.turnEnd?.(app, scope, { success: true });
      scope = app.sessions.update(KEY, { runId: `run${i}`, request: text });
      await stages.turnStart?.(app, scope);
    }
    const call = calls.get(message.toolCallId);
    if (call) {
      await stages.called?.(app, call, { result: message, durationMs: 0 });
      const isError = message.isError === true;
      await stages.delivered?.(app, { call, nested: [], isError, details: {}, originals: [text], texts: [text] });
    }
    stages.message?.(app, scope, message);
    for (const { type, id, name, arguments: params } of Array.isArray(message.content) ? message.content : []) {
      if (type !== "toolCall") continue;
      const next: ToolCall = { id, tool: name, params, scope, via: "direct", paths: [], startedAt: app.now() };
      calls.set(id, next);
      await stages.decided?.(app, next, {});
    }
    await flush(app);
  }
}

export function measureTranscript(): Promise<Figure[]> {
  const dir = corpusDir("transcripts");
  const paths = readdirSync(dir).flatMap((name) => (name.endsWith(".jsonl") ? join(dir, name) : []));
  const [longest = ""] = paths.sort((a, b) => statSync(b).size - statSync(a).size);
  const messages: HostMessage[] = readFileSync(longest, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return withBoard(async (app) => {
    const start = cpuMs();
    await replay(app, messages);
    const perCall = (cpuMs() - start) / messages.filter(({ role }) => role === "assistant").length;
    const tree = await readTree(app, KEY);
    const nodes = tree?.outline().flatMap(({ id }) => tree.get(id) ?? []) ?? [];
    const whole = countTokens(nodes.map(({ status, name, content }) => `- [${status}] ${name}: ${content}`).join("\n"));
    const view = countTokens(pruneTree(nodes, { budgetTokens: 600 }));
    return [
      { name: "longest transcript: nodes", value: nodes.length },
      { name: "  tokens of the whole tree", value: whole },
      { name: "  tokens of the view", value: view, atLeast: 1, atMost: 600 },
      { name: "  view against the tree", value: (100 * view) / whole, unit: "%", atMost: 2 },
      { name: "  recording, CPU per model call", value: perCall, unit: " ms" },
    ];
  });
}
