import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { LRUCache } from "lru-cache";
import { asRecord, asString, hashesIn, RETRIEVE_TOOL } from "../../../../core/lib/index.ts";
import { type Cx, PROXY_KEY, type Scope } from "../../../../core/sdk.ts";
import { isExemptTool } from "../exempt.ts";
import { optionsFor, planFor } from "../gateway/planner.ts";
import { compressSettings } from "../settings.ts";
import { parseAt, type Range, scanJson, splice, stringAt } from "./json-ranges.ts";
import { type Rendering, Renderings, UNCHANGED } from "./renderings.ts";
import { type FoundResult, findResults, offersRetrieve } from "./tool-results.ts";

/** The least that `compress.minChars` may be. That setting can change between requests, and this cannot. */
const LEAST_BYTES = 200;

const CREDENTIAL_HEADERS = ["authorization", "x-api-key", "api-key", "x-goog-api-key"];
const REMEMBERED_HOLDINGS = 20_000;

/** The session of a request's credential. It is not the machine's user, so it reads only what it archived itself. */
export function proxyScope(cx: Cx<"sessions">, headers: IncomingHttpHeaders = {}): Scope {
  const [credential] = CREDENTIAL_HEADERS.flatMap(
    (name) => String(headers[name] ?? "").replace(/^Bearer\b\s*/i, "") || [],
  );
  const owner = credential ? `-${createHash("sha256").update(credential).digest("hex").slice(0, 32)}` : "";
  return { ...cx.sessions.get(PROXY_KEY + owner), visibleTools: [RETRIEVE_TOOL] };
}

/** Anthropic sends a call's arguments as an object, and OpenAI as JSON in a string. */
function commandOf(bytes: Buffer, input: Range | undefined): string | undefined {
  const json = Buffer.from(stringAt(bytes, input) ?? "");
  const { command, cmd } = asRecord(
    json.length > 0 ? parseAt(json, { start: 0, end: json.length }) : parseAt(bytes, input),
  );
  return Array.isArray(command) ? asString(command.at(-1)) : asString(command ?? cmd);
}

/** Replaces the bytes of tool results in a request, and no others. */
export class Surgeon {
  readonly #cx: Cx<"archive" | "db" | "rootDir" | "toolNames" | "sessions">;
  readonly #renderings: Renderings;
  /** Each rendering and owner whose original is known to be archived. */
  readonly #held = new LRUCache<string, true>({ max: REMEMBERED_HOLDINGS });

  constructor(cx: Cx<"archive" | "db" | "rootDir" | "toolNames" | "sessions">) {
    this.#cx = cx;
    this.#renderings = new Renderings(cx);
  }

  /** Returns the same buffer when there is nothing to change, or the body is not understood. */
  async operate(body: Buffer, owner = proxyScope(this.#cx)): Promise<Buffer> {
    const root = isUtf8(body) ? scanJson(body) : undefined;
    if (!root) return body;
    const mayDrop = offersRetrieve(body, root);
    const replacements: { range: Range; bytes: Buffer }[] = [];
    for (const result of findResults(body, root)) {
      const { range, callId } = result;
      if (range.end - range.start < LEAST_BYTES) continue;
      let key = createHash("sha256")
        .update(`${callId}\n`)
        .update(body.subarray(range.start, range.end))
        .digest("base64url");
      // A request without the tool could not redeem the marker, and with other tools its cache is gone anyway.
      if (!mayDrop && this.#renderings.get(key)?.lossy) key += " lossless";
      const known = this.#renderings.get(key);
      const { bytes, lossy } =
        known ?? (await this.#renderings.keep(key, await this.#render(body, result, mayDrop, owner)));
      const holding = `${owner.sessionKey} ${key}`;
      if (known && lossy && !this.#held.has(holding)) {
        // A renewed credential is sent the same bytes, for the cache's sake, and must be able to redeem them.
        const original = { text: stringAt(body, range) ?? "", label: result.call?.name ?? "tool" };
        await this.#cx.faults.contain(() => this.#cx.archive.put(owner, original));
      }
      if (lossy) this.#held.set(holding, true);
      if (bytes) replacements.push({ range, bytes });
    }
    return splice(body, replacements);
  }

  async #render(
    body: Buffer,
    { range, call, failed, request }: FoundResult,
    mayDrop: boolean,
    owner: Scope,
  ): Promise<Rendering> {
    const cx = this.#cx;
    const scope = { ...owner, request: stringAt(body, request) ?? "" };
    const text = stringAt(body, range) ?? "";
    const isLeft =
      cx.settings.get(compressSettings, scope).mode === "observe" || isExemptTool(cx, scope, call?.name ?? "");
    if (isLeft || hashesIn(text).length > 0) return UNCHANGED;
    const render = async (): Promise<Rendering> => {
      const defaults = optionsFor(cx, scope);
      const command = commandOf(body, call?.input);
      const options = {
        ...defaults,
        command,
        exitCode: failed ? 1 : undefined,
        lossless: defaults.lossless || !mayDrop,
      };
      const { compressed, markers, kind } = await planFor(cx, scope, text, options);
      if (markers.length > 0)
        await cx.archive.put(scope, { text, kind, label: `${call?.name ?? "tool"}: ${command ?? ""}` });
      return compressed === text
        ? UNCHANGED
        : { bytes: Buffer.from(JSON.stringify(compressed)), lossy: markers.length };
    };
    return (await cx.faults.contain(render)) ?? UNCHANGED;
  }
}
