import { leavesOf, type ModelMessage } from "../messages.ts";
import { PrefixCache } from "./prefix-cache.ts";
import { callsIn, digestOf, events, Refusal, said, type Wire } from "./wire.ts";

const UNCHECKED = "skip_thought_signature_validator";

interface Part {
  text?: string;
  thought?: boolean;
  thoughtSignature?: string;
  functionCall?: { id?: string; name: string; args?: Record<string, unknown> };
  functionResponse?: { id?: string; name: string; response: unknown };
}

interface Content {
  role: "user" | "model";
  parts: Part[];
}

interface Body {
  systemInstruction?: { parts: Part[] };
  contents: Content[];
  tools?: {
    functionDeclarations?: { name: string; description?: string; parametersJsonSchema?: Record<string, unknown> }[];
  }[];
}

const wordsIn = (parts: Part[]): string => parts.flatMap(({ text, thought }) => (!thought && text) || []).join("\n");
const callsOf = (content?: Content): Part[] => content?.parts.filter((part) => part.functionCall) ?? [];
const resultsOf = (content?: Content): Part[] => content?.parts.filter((part) => part.functionResponse) ?? [];

/** Calls need no ids here, and are then told apart by their place. */
function messagesOf(content: Content, at: number): ModelMessage[] {
  const results = content.parts
    .flatMap((part) => part.functionResponse ?? [])
    .map(({ id, response }, i) =>
      said("toolResult", leavesOf(response).join("\n"), { toolCallId: id ?? `${at - 1}.${i}` }),
    );
  if (results.length === content.parts.length) return results;
  const toolCalls = content.parts
    .flatMap((part) => part.functionCall ?? [])
    .map(({ id, name, args = {} }, i) => ({ id: id ?? `${at}.${i}`, name, arguments: args }));
  return [...results, said(content.role === "model" ? "assistant" : "user", wordsIn(content.parts), { toolCalls })];
}

function checkOrder(contents: Content[]): void {
  if (contents.length === 0 || contents.some(({ parts }) => parts.length === 0))
    throw new Refusal("shape", "contents.parts must not be empty.");
  for (let at = 0; at <= contents.length; at++) {
    if (callsOf(contents[at]).length > 0 && contents[at - 1]?.role !== "user")
      throw new Refusal("shape", "A function call turn must come after a user turn or a function response turn.");
    if (callsOf(contents[at - 1]).length !== resultsOf(contents[at]).length)
      throw new Refusal("pairing", "The number of function response parts must equal that of function call parts.");
  }
}

function checkSignatures(contents: Content[], signed: Set<string>): void {
  const turnAt = contents.findLastIndex((content) => content.role === "user" && resultsOf(content).length === 0);
  if (contents.slice(turnAt + 1).some((content) => callsOf(content)[0] && !callsOf(content)[0]?.thoughtSignature))
    throw new Refusal("signature", "Function call is missing a thought_signature in functionCall parts.");
  if (contents.some(({ parts }) => parts.some(({ thoughtSignature: given }) => given && !signed.has(given))))
    throw new Refusal("signature", "Corrupted thought signature.");
}

/** Gemini 3, which signs the first call of each step. */
export function gemini(now: () => number): Wire<Body> {
  const cache = new PrefixCache();
  const signed = new Set([UNCHECKED, btoa(UNCHECKED)]);
  return {
    api: "google-generative-ai",
    path: /:streamGenerateContent$/,
    contentType: "text/event-stream",
    read: ({ systemInstruction: system, contents, tools = [] }, path) => ({
      model: /([^/]+):\w+$/.exec(path)?.[1] ?? "",
      tools: tools
        .flatMap((tool) => tool.functionDeclarations ?? [])
        .map(({ name, description, parametersJsonSchema: parameters }) => ({ name, description, parameters })),
      messages: [...(system ? [said("system", wordsIn(system.parts))] : []), ...contents.flatMap(messagesOf)],
    }),
    check({ contents }, { tokens }, window) {
      checkOrder(contents);
      checkSignatures(contents, signed);
      const tooLong = `The input token count (${tokens}) exceeds the maximum number of tokens allowed (${window}).`;
      if (tokens > window) throw new Refusal("overflow", tooLong);
    },
    answer(_, request, reply) {
      const thoughtSignature = btoa(digestOf(crypto.randomUUID()));
      signed.add(thoughtSignature);
      const calls = callsIn(reply, "call").map(({ id, name, arguments: args }, at) => ({
        functionCall: { id, name, args },
        ...(at === 0 && { thoughtSignature }),
      }));
      const parts: Part[] = [
        { text: reply.thinking ?? "Let me think.", thought: true },
        ...(reply.text ? [{ text: reply.text, ...(calls.length === 0 && { thoughtSignature }) }] : []),
        ...calls,
      ];
      request.usage = cache.bill(request, reply, now());
      const usageMetadata = {
        promptTokenCount: request.tokens,
        cachedContentTokenCount: request.usage.cacheRead,
        candidatesTokenCount: request.usage.output,
        totalTokenCount: request.tokens + request.usage.output,
      };
      const finishReason = reply.finishReason === "length" ? "MAX_TOKENS" : "STOP";
      return events([{ candidates: [{ content: { role: "model", parts }, finishReason }], usageMetadata }]);
    },
    error: (message) => ({ error: { code: 400, status: "INVALID_ARGUMENT", message } }),
  };
}
