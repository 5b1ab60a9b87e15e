import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { messageOf } from "../../core/lib/index.ts";
import { asOffered } from "./code-mode.ts";
import { type ModelRequest, promptTokens, type Respond } from "./messages.ts";
import { anthropic } from "./wire/anthropic.ts";
import { completions } from "./wire/completions.ts";
import { gemini } from "./wire/gemini.ts";
import { ollama } from "./wire/ollama.ts";
import { responses } from "./wire/responses.ts";
import { Refusal, type Wire } from "./wire/wire.ts";

export * from "./messages.ts";

export interface Model {
  origin: string;
  /** For the OpenAI formats. */
  baseUrl: string;
  /** The refused ones too, which the host may hide by trying again. */
  requests: ModelRequest[];
  /** What the host asks a real provider for its own ends, such as titles and recaps. These take no scripted reply. */
  sideRequests: ModelRequest[];
  /** Replace it to change what the model says from now on. A throw becomes a provider error. */
  respond: Respond;
  /** Add to it to move the clock of the caches. */
  clockAheadMs: number;
  /** The Ollama models whose server cuts a long prompt in silence, whatever the request says. */
  truncating: Set<string>;
  stop(): void;
}

/** A scripted model on loopback that speaks every wire format, counts tokens and refuses what its provider would. */
export async function startModel(windowOf: (model: string) => number, respond: Respond): Promise<Model> {
  const now = (): number => Date.now() + model.clockAheadMs;
  const isOld = (id: string): boolean => model.truncating.has(id);
  const wires: Wire<unknown>[] = [completions, anthropic(now), responses(now), gemini(now), ollama(isOld)];

  async function answer(wire: Wire<unknown>, body: unknown, path: string): Promise<string> {
    const read = wire.read(body, path);
    const request: ModelRequest = { ...read, api: wire.api, tokens: promptTokens(read), overflow: false };
    const isAside = wire !== completions && request.tools.length === 0;
    (isAside ? model.sideRequests : model.requests).push(request);
    try {
      wire.check(body, request, windowOf(request.model));
    } catch (error) {
      if (error instanceof Refusal) request.refused = { rule: error.rule, message: error.message };
      request.overflow = request.refused?.rule === "overflow";
      throw error;
    }
    return wire.answer(
      body,
      request,
      isAside ? { text: "A conversation" } : asOffered(await model.respond(request), request),
    );
  }

  const server = createServer(async (incoming, response) => {
    const path = incoming.url?.split("?")[0] ?? "";
    const wire = wires.find((each) => each.path.test(path));
    if (!wire) return void response.writeHead(404).end();
    try {
      const stream = await answer(wire, await json(incoming), path);
      response.writeHead(200, { "content-type": wire.contentType }).end(stream);
    } catch (error) {
      const body = wire.error(messageOf(error), error instanceof Refusal ? error.code : "script_failed");
      response.writeHead(400, { "content-type": "application/json" }).end(JSON.stringify(body));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const model: Model = {
    origin,
    baseUrl: `${origin}/v1`,
    requests: [],
    sideRequests: [],
    respond,
    clockAheadMs: 0,
    truncating: new Set(),
    stop: () => server.close().closeAllConnections(),
  };
  return model;
}
