import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { textOf } from "../../core/lib/index.ts";
import type { Runtime } from "../../core/runtime/index.ts";
import type { HostMessage, ToolCall } from "../../core/sdk.ts";
import { pruneTree } from "../../extensions/board/library.ts";
import { flush, readTree } from "../../extensions/board/src/tree/writes.ts";
import { modelCallOf } from "../../hosts/openclaw/hooks/messages.ts";
import { countTokens } from "../../scripts/rig/tokens.ts";
import { corpusDir, type Figure } from "../support/figures.ts";
import { cpuMs, withBoard } from "./scratch.ts";

const KEY = "agent:main:bench";

/** Through the stages that the gateway calls, with one write after each message. */
async function replay(runtime: Runtime, messages: HostMessage[]): Promise<void> {
  const stages = runtime.bundle.extensions.find(({ id }) => id === "board")?.stages ?? {};
  const calls = new Map<unknown, ToolCall>();
  let scope = runtime.sessions.get(KEY);
  for (const [i, message] of messages.entries()) {
    const text = textOf(message.content);
    if (message.role === "user") {
      if (scope.runId) await stages.turnEnd?.(scope, { success: true });
      scope = runtime.sessions.update(KEY, { runId: `run${i}`, request: text });
      await stages.turnStart?.(scope);
    }
    const call = calls.get(message.toolCallId);
    if (call) {
      await stages.called?.(call, { result: message, durationMs: 0 });
      const isError = message.isError === true;
      await stages.delivered?.({ call, nested: [], isError, details: {}, originals: [text], texts: [text] });
    }
    stages.message?.(scope, message, modelCallOf(message));
    for (const { type, id, name, arguments: params } of Array.isArray(message.content) ? message.content : []) {
      if (type !== "toolCall") continue;
      const next: ToolCall = {
        ...runtime.host.tools.describeAsked(name, params),
        id,
        scope,
        via: "direct",
        startedAt: runtime.now(),
      };
      calls.set(id, next);
      await stages.decided?.(next, {});
    }
    await flush(runtime);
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
  return withBoard(async (runtime) => {
    const start = cpuMs();
    await replay(runtime, messages);
    const perCall = (cpuMs() - start) / messages.filter(({ role }) => role === "assistant").length;
    const tree = await readTree(runtime, KEY);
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
