import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { textOf } from "../core/lib/index.ts";
import { base } from "../extensions/base/descriptor.ts";
import { compress } from "../extensions/compress/descriptor.ts";
import { startProxy } from "../extensions/compress/library.ts";
import { openStandalone } from "../hosts/cli/standalone.ts";
import { countTokens } from "../scripts/rig/tokens.ts";
import { readTranscript, type Transcript, transcriptFiles } from "./replay/transcript.ts";
import { type Benchmark, corpusDir, percentile } from "./support/figures.ts";

const HEAD = '{"model":"m","tools":[{"type":"function","function":{"name":"headroom_retrieve"}}],"messages":[';

/** Each request of a recorded session as Chat Completions would have it, with the bytes that are new in it. */
function* requestsOf({ turns, results }: Transcript): Generator<{ body: string; newBytes: number }> {
  const outputs = new Map(results.map((result) => [result.toolCallId, textOf(result.content)]));
  let [messages, sent] = ["", 0];
  const add = (message: unknown): void => {
    messages += `${messages ? "," : ""}${JSON.stringify(message)}`;
  };
  for (const { message, steps } of turns) {
    add({ role: "user", content: message });
    for (const { text, toolCalls } of steps.map((step) => step.reply)) {
      yield { body: `${HEAD}${messages}]}`, newBytes: messages.length - sent };
      sent = messages.length;
      add({
        role: "assistant",
        content: text,
        tool_calls: toolCalls.map(({ id, name, arguments: args }) => ({
          id,
          function: { name, arguments: JSON.stringify(args) },
        })),
      });
      for (const { id } of toolCalls) add({ role: "tool", tool_call_id: id, content: outputs.get(id) });
    }
  }
}

const urlOf = (server: Server): string => `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

async function timePost(server: Server, body: Buffer): Promise<number> {
  const started = performance.now();
  await (await fetch(`${urlOf(server)}/v1/chat/completions`, { method: "POST", body })).arrayBuffer();
  return performance.now() - started;
}

function outputTokensOf(body: Buffer): number {
  const messages: { role: string; content?: string }[] = JSON.parse(body.toString()).messages;
  return messages
    .filter((each) => each.role === "tool")
    .reduce((sum, { content = "" }) => sum + countTokens(content), 0);
}

export default (async () => {
  const stateDir = mkdtempSync(join(tmpdir(), "chela-bench-"));
  let received: Buffer = Buffer.alloc(0);
  const upstream = createServer(async (request, response) => {
    received = await buffer(request);
    response.end("{}");
  });
  await once(upstream.listen(0, "127.0.0.1"), "listening");
  const runtime = openStandalone({ extensions: [base, compress], stateDir, dataDir: stateDir });
  const start = (): Promise<Server> => startProxy(runtime, { upstream: urlOf(upstream), port: 0 });
  const samples: { addedMs: number; megabytes: number; newBytes: number }[] = [];
  let [breaks, before, after, proxy] = [0, 0, 0, await start()];

  for (const transcript of transcriptFiles(corpusDir("transcripts"), "").map(readTranscript)) {
    let [previous, last]: Buffer[] = [Buffer.alloc(0), Buffer.alloc(0)];
    for (const { body, newBytes } of requestsOf(transcript)) {
      if (samples.length % 200 === 100) {
        proxy.close().closeAllConnections();
        proxy = await start();
      }
      last = Buffer.from(body);
      const directMs = await timePost(upstream, last);
      samples.push({ addedMs: (await timePost(proxy, last)) - directMs, megabytes: last.length / 2 ** 20, newBytes });
      breaks += Number(!received.subarray(0, previous?.length).equals(previous as Buffer));
      previous = received.subarray(0, -2);
    }
    before += outputTokensOf(last as Buffer);
    after += outputTokensOf(received);
  }
  runtime.close();
  rmSync(stateDir, { recursive: true });

  const added = samples.map(({ addedMs }) => addedMs);
  const perMegabyte = (from: number, to: number): number =>
    percentile(
      samples
        .filter(({ newBytes, megabytes }) => newBytes < 2000 && megabytes >= from && megabytes < to)
        .map((each) => each.addedMs / each.megabytes),
      0.5,
    );
  return [
    { name: "requests, with a restart every 200", value: samples.length },
    { name: "tokens of tool output saved", value: 100 * (1 - after / before), unit: "%" },
    { name: "prefix breaks", value: breaks, atMost: 0 },
    { name: "added latency, median", value: percentile(added, 0.5), unit: " ms" },
    { name: "added latency, p99", value: percentile(added, 0.99), unit: " ms" },
    { name: "with little new, per MB of a 0.1–0.3 MB body", value: perMegabyte(0.1, 0.3), unit: " ms" },
    {
      name: "with little new, per MB of a body over 1 MB",
      value: perMegabyte(1, Infinity),
      unit: " ms",
      atMost: perMegabyte(0.1, 0.3) * 1.5,
    },
  ];
}) satisfies Benchmark;
