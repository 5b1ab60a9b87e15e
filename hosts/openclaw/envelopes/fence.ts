import { safeCut } from "../../../core/lib/index.ts";

const FENCED =
  /^([^{]{0,2000}?<<<EXTERNAL_UNTRUSTED_CONTENT id="(\w+)">>>\n.{0,500}?\n---\n)(.*)(\n<<<END_EXTERNAL_UNTRUSTED_CONTENT id="\2">>>\s*)$/s;
/** What could pass for the fence's end or for a model's control token. */
const IMITATION =
  /<(?=<<|\||\/?s>|(?:start|end)_of_turn|<\/?SYS)|\[(?=\/?INST\])|[＜〈〈‹⟨﹤«《⟪⟬⟮❬❮˂]|(?<=UNTRUSTED)[_ ]/gi;
const FENCED_CHARS = 20_000;

export interface Fence {
  json: string;
  /** How much the host lets through the fence, when there is one. */
  limit?: number;
  around(json: string): string;
}

/** The host fences a wrapper's JSON when a call in it touched the network. A rewrite has to stay inside. */
export function openFence(text: string): Fence {
  const [, head, , json, tail] = FENCED.exec(text) ?? [];
  if (json === undefined) return { json: text, around: (next) => next };
  return {
    json,
    limit: FENCED_CHARS,
    around(next) {
      const safe = next.replace(IMITATION, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);
      const fits = safe.length <= FENCED_CHARS;
      return head + (fits ? safe : `${safe.slice(0, safeCut(safe, FENCED_CHARS))}\n[truncated]`) + tail;
    },
  };
}
